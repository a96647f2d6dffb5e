"""What is due, and the next question. Nothing here reads a file, a clock or a keyboard.

A task (`tasks`) has a flow (`flows/`), which turns answers into a command. `progress` tries that
command on the state to learn what is still to be asked. `services/guide.py` joins it to a file.
"""
