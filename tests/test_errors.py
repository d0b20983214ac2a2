import pickle

from proscons.cli.wording import flag
from proscons.errors import InputError


def test_each_interface_words_the_parameter_and_leaves_the_users_text():
    error = InputError('no column "{sheet} --by"', "pass {text_column}, or {settings} a=1").at("a.csv:3")
    assert error.parameters == ["text_column", "settings"]
    assert str(error) == 'a.csv:3: no column "{sheet} --by"; pass text_column, or settings a=1'
    assert error.worded(flag) == 'a.csv:3: no column "{sheet} --by"; pass --text-column, or --set a=1'


def test_an_error_keeps_its_parameters_between_processes():
    assert pickle.loads(pickle.dumps(InputError("too many", "lower {jobs}"))).parameters == ["jobs"]
