"""Line diagrams: a layout and labels make a scene, and each output draws that scene."""
