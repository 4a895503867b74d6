#include "engine/pipeline/Variations.h"

#include "engine/pipeline/Parallelism.h"

#include <gtest/gtest.h>

namespace stagelight::pipeline {
namespace {

template <class... Arguments>
std::string varied(std::vector<TextEdit> (*change)(std::string_view, SourceLanguage, Arguments...),
                   std::string text, SourceLanguage language, std::type_identity_t<Arguments>... arguments) {
    applyEdits(text, change(text, language, arguments...));
    return text;
}

TEST(Variations, TakeOutSparksFiltersAndNoOthers) {
    const auto scala = [](const char *text) { return varied(removeFilters, text, SourceLanguage::Scala); };
    EXPECT_EQ(scala("val b = a\n  .filter(_ > 1)\n  .map(_ + 1).where($\"n\" > 2).filter { case n => true }"),
              "val b = a\n  .map(_ + 1)");
    EXPECT_EQ(scala("val b = a filter (_ > 1)"), "val b = a");
    for (const char *own :
         {"a.map(line => line.filter(_.isLetter))", "a.map { _.filter(f) }", "a.collect.filter(_ > 1)",
          "// a.filter(f)\nval s = \"a.filter(f)\"", "a.filter("}) {
        EXPECT_EQ(scala(own), own);
    }
    EXPECT_EQ(varied(removeFilters, "print(df.filter(df.n > 1).count(), filter(f, xs), F.filter(c, f))",
                     SourceLanguage::Python),
              "print(df.count(), filter(f, xs), F.filter(c, f))");
}

TEST(Variations, TakeOutWhereClausesThatOnlyFilter) {
    const auto query = [](const std::string &sql) {
        const std::string text = varied(removeFilters, "spark.sql(\"" + sql + "\")", SourceLanguage::Python);
        return text.substr(11, text.size() - 13);
    };
    EXPECT_EQ(query("select a from t where a in ('order', ')') group by a"), "select a from t group by a");
    EXPECT_EQ(query("select * from (select a, b from t where (a > 1)) s where b < 2"),
              "select * from (select a, b from t) s");
    for (const char *kept : {"select * from s, t where s.a = t.a",
                             "select count(*) filter (where a > 1) from t", "select 'where"}) {
        EXPECT_EQ(query(kept), kept);
    }
}

TEST(Variations, SetTheFirstInputHoweverItIsNamed) {
    EXPECT_EQ(varied(setInput,
                     "open('x')\na = sc.textFile(sys.argv[1], "
                     "2)\nsc.textFile('b')\nspark.read.csv(sys.argv[1]).write.csv('o')",
                     SourceLanguage::Python, "/in/a b.txt"),
              "open('x')\na = sc.textFile(\"/in/a b.txt\", 2)\nsc.textFile('b')\nspark.read.csv(\"/in/a "
              "b.txt\").write.csv('o')");
    EXPECT_EQ(firstInput("spark.read.option(\"a\", 1).json(\"p.json\")", SourceLanguage::Scala), "p.json");
    EXPECT_EQ(firstInput("json.load(f)", SourceLanguage::Python), std::nullopt);
}

TEST(Variations, SetThePartitionsOfShufflesByKey) {
    EXPECT_EQ(
        varied(setShufflePartitions,
               "spark.conf.set('spark.sql.shuffle.partitions', '4')\n"
               "a.foldByKey(0, f).reduceByKey(f, 4).groupByKey(numPartitions=n).sortBy(f, 0).coalesce(2)",
               SourceLanguage::Python, 9),
        "spark.conf.set('spark.sql.shuffle.partitions', \"9\")\n"
        "a.foldByKey(0, f).reduceByKey(f, 9).groupByKey(numPartitions=9).sortBy(f, 0).coalesce(2)");
}

} // namespace
} // namespace stagelight::pipeline
