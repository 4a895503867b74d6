#include "engine/syntax/PastedText.h"

#include <gtest/gtest.h>

namespace stagelight {
namespace {

std::string tidiedPython(std::string_view text) {
    return tidyPasted(text, SourceLanguage::Python).value_or("nothing");
}

std::string tidiedScala(std::string_view text) {
    return tidyPasted(text, SourceLanguage::Scala).value_or("nothing");
}

TEST(PastedText, PythonShell) {
    EXPECT_EQ(
        tidiedPython(">>> def f(n):\n...     return n\n...\n>>> f(\"it's\")\n\"it's\"\n... more\n\n>>>"),
        "def f(n):\n    return n\n\nf(\"it's\")\n# \"it's\"\n# ... more\n\n");
    EXPECT_EQ(tidiedPython("  >>> s = '''a\r\n  ...   b'''\r\n  >>> s\r\n"), "s = '''a\r\n  b'''\r\ns\r\n");
}

TEST(PastedText, ContinuationPromptsMayBeMissing) {
    EXPECT_EQ(tidiedPython(">>> for n in [1,\n  2]:\n    a = n\n    print(a)\n1\n 2\n"),
              "for n in [1,\n  2]:\n    a = n\n    print(a)\n# 1\n#  2\n");
}

TEST(PastedText, IPythonAndNotebookCells) {
    EXPECT_EQ(tidiedPython("In [9]: if a:\n   ...:     b\n   ...:\nOut[9]: 3\n\nIn [10]: c\n"),
              "if a:\n    b\n\n# Out[9]: 3\n\nc\n");
    EXPECT_EQ(tidiedPython("In [ ]:\na = 1\na\nOut[1]:\n1\n"), "\na = 1\na\n# Out[1]:\n# 1\n");
}

TEST(PastedText, ScalaShell) {
    EXPECT_EQ(
        tidiedScala(
            "scala> val n = xs.map { x =>\n     |   x + '\"' }\nn: Int = 3\n\nscala> t.show\n+-+\n| a |\n"),
        "val n = xs.map { x =>\n  x + '\"' }\n// n: Int = 3\n\nt.show\n// +-+\n// | a |\n");
    EXPECT_EQ(tidiedScala("scala> :paste\nval a = 1\n// Exiting paste mode, now interpreting.\na: Int = 1\n"),
              "// :paste\nval a = 1\n// // Exiting paste mode, now interpreting.\n// a: Int = 1\n");
}

TEST(PastedText, CommonIndentGoesButNotFromStrings) {
    EXPECT_EQ(tidiedPython("    # why\n    if a:\n        s = '''\n    kept'''\n    f(1,\n      2)\n"),
              "# why\nif a:\n    s = '''\n    kept'''\nf(1,\n  2)\n");
    EXPECT_EQ(tidiedPython("\ta = 1\n\tb = 2"), "a = 1\nb = 2");
    EXPECT_EQ(tidiedPython("if a:\n\xC2\xA0 b\n"), "if a:\n  b\n");
}

TEST(PastedText, StrayIndents) {
    EXPECT_EQ(tidiedPython("a = 1\n\n b = a.filter(lambda x: x != \"\")\n\nc = b\n"),
              "a = 1\n\nb = a.filter(lambda x: x != \"\")\n\nc = b\n");
    EXPECT_EQ(tidiedPython(" a = 1\nif a:  # so\n    b = 2\n     c = 3\n    d = 4\n"),
              "a = 1\nif a:  # so\n    b = 2\n    c = 3\n    d = 4\n");
}

TEST(PastedText, DoesNotGuess) {
    EXPECT_EQ(tidiedPython("if a:\n    b = 1\n  c = 2\n"), "nothing");
    EXPECT_EQ(tidiedPython("a = b\n    .map(f)\n"), "nothing");
}

TEST(PastedText, ValidCodeNeedsNothing) {
    for (const std::string_view code :
         {"", "  # only this\n", "def f():\n    '''\n    >>> f()\n    1\n    '''\n    ...\n",
          "a = [1,\n     2]\nb = a + \\\n    a\n"}) {
        EXPECT_EQ(tidiedPython(code), "nothing");
    }
    EXPECT_EQ(tidiedScala(
                  "  val s = \"\"\"a\\\n     | b\nscala> c\"\"\"\n  /* /* */\nscala> d */\n  s\n    .trim\n"),
              "nothing");
}

} // namespace
} // namespace stagelight
