"""From text to trusted labels."""
