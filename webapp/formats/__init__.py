"""Links, text and pictures, in and out. Nothing here knows of Flask."""
