"""What pages share: state, controls, background jobs and the linked chart."""
