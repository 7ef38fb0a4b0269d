"""What a picture of a world shows, worked out from the snapshots of runs."""
