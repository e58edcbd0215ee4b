"""Pictures: laying out a diagram, and writing it as SVG, DOT or TikZ."""
