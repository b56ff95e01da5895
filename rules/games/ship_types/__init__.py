"""The Ship Types optional rule."""
