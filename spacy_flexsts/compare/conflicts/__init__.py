"""What two aligned sentences disagree on. Each family of conflicts has its own module."""
