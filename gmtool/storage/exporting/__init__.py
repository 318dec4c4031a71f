"""What leaves a session for other programs and for paper."""
