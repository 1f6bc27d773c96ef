"""The four plans. Each order holds a command's options, and its `run` carries them out."""
