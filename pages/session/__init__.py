"""What one visitor has opened, chosen and made. Nothing here imports Streamlit."""
