#include "tests/engine/api/ProgramFixture.h"

namespace stagelight {
namespace {

using testing::HasSubstr;

class Pandas : public ProgramFixture {
protected:
    static std::string contents(const std::filesystem::path &path) {
        std::ifstream file(path, std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }
    std::string withWords(const std::string &code) {
        return output(
            "import pandas as pd, numpy as np\ndf = pd.DataFrame({'word': ['fog', 'net'], 'n': [3, 5]})\n" +
            code);
    }
};

// Each .out was recorded with pandas 3.0.6 and NumPy 2.5.4, and spark.out with PySpark 4.1.2 too.
TEST_F(Pandas, ProgramsPrintWhatTheRealLibrariesPrint) {
    int programs = 0;
    for (const auto &entry :
         std::filesystem::directory_iterator(STAGELIGHT_SOURCE_DIR "/tests/engine/api/pandas")) {
        if (std::filesystem::path path = entry.path(); path.extension() == ".py") {
            EXPECT_EQ(output(contents(entry.path())), contents(path.replace_extension(".out")))
                << entry.path();
            ++programs;
        }
    }
    EXPECT_GT(programs, 0);
}

TEST_F(Pandas, WhatIsLackingIsNeverPassedOver) {
    for (const char *code :
         {"df.merge(df)", "pd.concat([df])", "df.sort_values('n', key=abs)", "df.n.sum(skipna=False)",
          "df.groupby(['word', 'n']).size()", "df.loc[0, 'n'] = 1", "df * 2", "np.array([[1], [2]])",
          "np.random.rand(3)", "df.n + df.n.head(1)", "df.dropna(how='all')"}) {
        EXPECT_THAT(withWords(code), HasSubstr("program.py:3:")) << code;
        EXPECT_THAT(withWords(code), HasSubstr("Not in Stagelight")) << code;
    }
}

TEST_F(Pandas, MistakesHavePandasNamesAndAHint) {
    EXPECT_THAT(withWords("df['wrod']"), AllOf(HasSubstr("KeyError: 'wrod'"), HasSubstr("'word'?")));
    EXPECT_THAT(withWords("df.wrod"), HasSubstr("AttributeError"));
    EXPECT_THAT(withWords("df['m'] = [1]"), HasSubstr("ValueError: Length of values (1)"));
    EXPECT_THAT(withWords("df[df.n > 1 and df.n < 4]"), HasSubstr("ValueError: The truth value"));
    EXPECT_THAT(withWords("pd.DataFrame([(1, 2)], columns=['a'])"), HasSubstr("1 columns passed"));
    EXPECT_THAT(withWords("pd.DataFrame(sc.range(3))"), HasSubstr("collect()"));
    EXPECT_THAT(withWords("df.iloc[2]"), HasSubstr("IndexError"));
}

TEST_F(Pandas, AGroupKeepsItsLabels) {
    EXPECT_EQ(withWords("print(df.groupby('word').n.agg(lambda s: s.idxmax()).tolist())"), "[0, 1]\n");
}

TEST_F(Pandas, MapLooksUpInASeriesOrACounter) {
    EXPECT_EQ(withWords("from collections import Counter\nprint(df.word.map(Counter(['fog'])).tolist(), "
                        "df.word.map(pd.Series({'net': 1, 'fog': 2})).tolist())"),
              "[1, 0] [2, 1]\n");
}

TEST_F(Pandas, ATableGoesToTasks) {
    EXPECT_EQ(withWords("n = df.set_index('word').n\nprint(sc.parallelize(['net']).map(lambda w: n[w] + "
                        "len(df)).collect())"),
              "[7]\n");
}

TEST_F(Pandas, WhatIsWrittenAsCsvReadsBack) {
    EXPECT_EQ(withWords("df.to_csv('words.csv')\nprint(pd.read_csv('words.csv', index_col=0))"),
              "  word  n\n0  fog  3\n1  net  5\n");
}

} // namespace
} // namespace stagelight
