"""The teacher's commands: hand-outs and marking through nbgrader, and a class tournament."""
