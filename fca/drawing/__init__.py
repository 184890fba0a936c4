"""Line diagrams: a layout and labels make a scene, and each output draws that scene."""

from fca.drawing.diagram import Diagram, draw
from fca.drawing.layouts import layout
from fca.drawing.positions import load_positions, save_positions

__all__ = ["Diagram", "draw", "layout", "load_positions", "save_positions"]
