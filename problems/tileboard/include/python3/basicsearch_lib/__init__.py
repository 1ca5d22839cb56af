"""What the course supplies for its search assignments."""
