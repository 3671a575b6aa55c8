"""One reader a format. Each returns a :class:`rolescope.io.listing.Listing`."""
