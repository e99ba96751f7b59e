"""Star Blazers fleet battles."""
