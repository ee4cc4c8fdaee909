import json
from pathlib import Path

import cli
import model

Path("results").mkdir(exist_ok=True)
Path("results/score.json").write_text(json.dumps(model.SCORE))
Path(cli.LOG).write_text("done\n")
