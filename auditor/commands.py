from __future__ import annotations
from auditor import screen, project
from auditor.errors import *


def failure(error):
    return [[(l, "")] for l in str(error).split("\n")]


def reproduce(a):
    from auditor.progress import StageProgress
    from auditor.runner import Runner

    root = project.find_root(a.project)
    with StageProgress() as p:
        r = Runner(root, project.load_settings(root)[1], p)
        if a.accept:
            r.accept(a.accept, a.why)
        else:
            r.reproduce(a.stages, force=a.force, slow=a.all, dry_run=a.dry_run)
    return 0
