import sys
from pathlib import Path

# The packaging scripts import each other by bare name, as they do when Python runs one of them.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))
