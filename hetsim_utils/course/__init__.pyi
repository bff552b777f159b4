from .answers import check as check, mark as mark
from .handouts import (
    fetch_data as fetch_data,
    for_students as for_students,
    write_notebooks as write_notebooks,
)
from .marking import write_marked_course as write_marked_course
