"""Has nbgrader make the students' version, in a course folder whose one assignment is named "homework".

Arguments: that folder, and the code that stands for an answer.
"""

import logging
import os
import sys

import nbgrader.api
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

root, stub = sys.argv[1:]
os.chdir(root)
logging.basicConfig(level=logging.ERROR, format="%(message)s")
# It would look on the PATH for alembic, to stamp a database that is never migrated.
nbgrader.api.get_alembic_version = lambda: "temporary"

c = Config()
c.CourseDirectory.root = root
c.CourseDirectory.assignment_id = "homework"
c.CourseDirectory.db_url = "sqlite:///gradebook.db"
c.ClearSolutions.code_stub = {"go": stub}
try:
    GenerateAssignment(coursedir=CourseDirectory(config=c), config=c).start()
except NbGraderException:
    sys.exit(1)  # it has logged the cause
