"""Pictures of quilts."""
