#include "tests/engine/syntax/ParserChecks.h"

#include <gmock/gmock.h>

namespace stagelight {

TEST(PythonError, Brackets) {
    expectMistakes({
        {"a = f‹(›g(1)\nb = 2\n", "SyntaxError: this '(' is never closed"},
        {"class A:\n  @cached(1‹)›\nb = 2\n", "expected 'def' after ')'"},
        {"f([1, 2‹)›", "Close that bracket with ']'"},
        {"f(1)‹)›", "nothing to close"},
    });
}

TEST(PythonError, Strings) {
    expectMistakes({
        {"print(‹'hello)›\nb = 'x'", "not closed on its line"},
        {"print('it's‹')›", "is written \\'"},
        {"a = ‹\"C:\\data\\\"›", "after a backslash"},
        {"a = ‹\"one”›", "curly quote"},
        {"a = ‹r'''›one\ntwo", "End it with '''"},
        {"a = 'C:‹\\U›sers'", "Windows path"},
        {"a = '‹\\U›00110000'", "no character"},
        {"a = '‹\\N›ew'", "name in braces"},
        {"a = b'‹é›'", "only ASCII"},
        {"a = 'x' ‹b'y'›", "cannot be joined"},
        {"a = ‹f'{b} c›", "not closed on its line"},
        {"print(f'‹{›b')", "End the f-string's field"},
        {"print(f'‹{›b:4')", "End the f-string's field"},
        {"f'a‹}›'", "'}}'"},
        {"f'‹{}›'", "has no value"},
        {"f'{a!‹x›}'", "r, s or a"},
        {"f'{a ‹b›}'", "holds one value"},
    });
}

TEST(PythonError, Numbers) {
    expectMistakes({
        {"‹2nd› = 1", "cannot start with a digit"},
        {"‹1__0›", "between two digits"},
        {"‹0b12›", "base 2"},
        {"‹0x›", "base 16"},
    });
}

TEST(PythonError, Indentation) {
    expectMistakes({
        {"a\n‹  ›b", "IndentationError: this line is indented"},
        {"if a:\n‹b›", "IndentationError: expected an indented block after 'if'"},
        {"def f()‹:›\n", "IndentationError: expected an indented block after 'def'"},
        {"if a:\n    b\n‹  ›c", "IndentationError: this line does not line up"},
        {"if a:\n        b\n‹\t›c", "TabError"},
        {"if a:\n    if b:\n‹\t›c", "TabError"},
        {"if a:\n  b\nc\n‹else›: d", "no 'if' to belong to"},
    });
}

TEST(PythonError, MissingOrWrongPunctuation) {
    expectMistakes({
        {"for a in ‹b›\n  c", "End the 'for' line with a colon"},
        {"def f(‹)›  # note\n  c", "colon"},
        {"[1, 2 ‹3›]", "comma"},
        {"f(a\n  ‹b›)", "comma"},
        {"{'a': 1 ‹b›: 2}", "comma"},
        {"{'a' ‹=› 1}", "key: value"},
        {"if a ‹=› 1: b", "=="},
        {"rdd.filter(lambda x: x % 2 ‹=› 0)", "=="},
        {"a if b ‹=› 1 else c", "=="},
        {"a = b if ‹c›", "needs both sides"},
        {"[a for a in b if c ‹else› d]", "put the test first"},
        {"[‹a, b› for a in c]", "make a tuple"},
        {"if a: b\nelse ‹if› c: d", "elif"},
        {"a = 1 ‹+›\n2", "parentheses"},
        {"a ‹b›", "may be missing"},
        {"def f‹:› pass", "needs parentheses"},
        {"main()‹:›\n  a", "does not start a block"},
        {"‹class› = 1", "keyword"},
        {"‹lambda› = 0.1", "keyword"},
        {"f = lambda x: ‹return› x", "no 'return'"},
        {"a; ‹if› b: c", "line of its own"},
    });
}

TEST(PythonError, ContinuationLines) {
    expectMistakes({
        {"a = rdd\n    ‹.›map(f)", "whole chain of calls in parentheses"},
        {"a = rdd‹.›\n    map(f)", "whole chain of calls in parentheses"},
        {"a = rdd ‹\\ ›\n    .map(f)", "space after this backslash"},
        {"a = rdd ‹\\› # note\n    .map(f)", "comment cannot follow"},
        {"a = 4 ‹\\› 2", "must end its line"},
    });
}

TEST(PythonError, Python2) {
    expectMistakes({
        {"‹print 'n:', f(n)›  # note", "Python 2 In Python 3, write print('n:', f(n))"},
        {"for a in b: ‹print a›", "print(a)"},
        {"rdd.map(lambda ‹(k, v)›: v)", "Python 2 In Python 3, take the pair"},
        {"rdd.map(lambda ‹(k)›: k)", "Leave the parentheses out"},
        {"try: a\nexcept E‹,› e: b", "Python 2 In Python 3, write 'except ValueError as e:'"},
        {"raise E‹,› 'no'", "Python 2"},
        {"a = ‹10L›", "Python 2"},
        {"a = ‹0755›", "0o755"},
        {"a ‹<>› b", "Python 2 In Python 3, write !="},
        {"a = ‹`›b`", "Python 2 In Python 3, write repr"},
    });
}

TEST(PythonError, OtherLanguages) {
    expectMistakes({
        {"rdd.map(x ‹=>› x + 1)", "Scala"},
        {"‹val› a = 1", "Scala"},
        {"a ‹&&› b", "'and'"},
        {"a ‹||› b", "'or'"},
        {"if ‹!›a: b", "'not'"},
        {"a+‹+›", "+= 1"},
        {"if (a) ‹{›\n b }", "not with braces"},
        {"‹//› note", "#"},
    });
}

TEST(PythonError, PastedText) {
    expectMistakes({
        {"a = ‹“›one”", "curly quote"},
        {"a = 2 ‹–› 1", "Type a plain -"},
        {"if a:\n‹\xC2\xA0› b", "non-breaking space"},
        {"a‹\xE2\x80\x8B› = 1", "U+200B"},
        {"a = ‹€›", "only in strings"},
        {"‹>>>› a = 1", "prompt"},
        {"‹%›pip install pyspark", "notebook"},
    });
}

TEST(PythonError, FilesThatAreNotText) {
    expectMistakes({
        {"a = 'caf‹\xE9›'", "0xE9 is not UTF-8"},
        {std::string_view("PK‹\0›", 9), "NUL"},
        {std::string_view("‹\xFF›\xFEx\0", 10), "UTF-16"},
    });
}

TEST(PythonError, Targets) {
    expectMistakes({
        {"‹f(a)› = 1", "cannot assign to a function call"},
        {"a, ‹1› = b", "literal"},
        {"‹None› = 1", "literal"},
        {"for ‹a + b› in c: d", "cannot assign"},
        {"with a as ‹f()›: d", "cannot assign"},
        {"‹a, b› += 1", "cannot update"},
        {"del a, ‹f()›", "cannot delete"},
        {"*a, ‹*b› = c", "only one target"},
        {"‹*a› = b", "cannot stand alone"},
        {"[‹*a› for a in b]", "cannot stand alone"},
    });
}

TEST(PythonError, StatementsOutOfPlace) {
    expectMistakes({
        {"‹return› 1", "outside a function"},
        {"def f():\n  class A: ‹yield›", "outside a function"},
        {"def f(): [(‹yield›) for a in b]", "inside a comprehension"},
        {"def f(): ‹await› a", "outside an async function"},
        {"for a in b:\n  def f(): ‹break›", "outside a loop"},
        {"while a: b\nelse: ‹continue›", "outside a loop"},
        {"‹nonlocal› a", "outside a function"},
        {"def f():\n  from a import ‹*›", "top level"},
        {"‹try›: a\nb", "no 'except'"},
        {"try: a\n‹except:› b\nexcept E: c", "must be the last"},
    });
}

TEST(PythonError, ParametersAndArguments) {
    expectMistakes({
        {"lambda a, ‹a›: 0", "two parameters"},
        {"def f(a=1, ‹b›): c", "no default"},
        {"def f(*a, ‹*›b): c", "only one"},
        {"def f(‹*›): c", "bare '*'"},
        {"def f(**a, ‹b›): c", "nothing can follow"},
        {"def f(‹/›, a): c", "cannot stand here"},
        {"def f(*a‹=›1): c", "cannot have a default"},
        {"f(a=1, ‹a=2›)", "given twice"},
        {"f(a=1, ‹2›)", "cannot follow a named one"},
        {"f(**a, ‹*b›)", "cannot follow a **"},
        {"f(‹a for a in b›, 1)", "its own parentheses"},
    });
}

TEST(PythonError, TheEarlierLineIsReportedFirst) {
    expectMistakes({
        {"a = ‹=› 1\nb = 'open", "expected a value"},
        {"try:\n  a\nexcept ‹(›E:\n  b", "never closed"},
    });
}

} // namespace stagelight
