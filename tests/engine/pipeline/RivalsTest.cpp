#include "engine/pipeline/Rivals.h"

#include "tests/engine/trace/JudgedRuns.h"

#include <gmock/gmock.h>

namespace stagelight::pipeline {
namespace {

using testing::HasSubstr;

/// The rival's text and the verdict on the pair, which must agree.
std::string contest(const std::string &text, std::string_view operation, std::string_view rival) {
    const Pipeline read =
        readPipeline(text, text.starts_with("//") ? SourceLanguage::Scala : SourceLanguage::Python)
            .pipeline.value();
    for (int block = 0; block < std::ssize(read.blocks); ++block) {
        for (const Rivalry &rivalry : rivalsOf(read, block)) {
            if (read.blocks[block].type->operation == operation && rivalry.rival.name == rival) {
                std::vector texts{text, text};
                applyEdits(texts[0], rivalry.own.edits);
                applyEdits(texts[1], rivalry.rival.edits);
                const trace::Verdict verdict = programs::verdictOn(texts);
                EXPECT_EQ(verdict.kind, trace::Verdict::Kind::Agree)
                    << texts[1] << programs::wordsOf(verdict);
                return texts[1] + "\n" + programs::wordsOf(verdict);
            }
        }
    }
    return "not offered";
}

std::string pythonPairs(const std::string &rest) {
    return "pairs = sc.parallelize([('a', 1), ('a', 2), ('b', 3), ('b', 3)], 2)\n" + rest;
}

std::string scalaPairs(const std::string &rest) {
    return "//\nval pairs = sc.parallelize(Seq((\"a\", 1), (\"a\", 2), (\"b\", 3), (\"b\", 3)), 2)\n" + rest;
}

TEST(Rivals, ReduceByKeyBecomesGroupByKey) {
    for (const std::string &text :
         {pythonPairs("if True:\n    print(pairs.reduceByKey(lambda a, b: a + b, 3).collect())"),
          scalaPairs("pairs.reduceByKey(_ + _, 3).collect"),
          scalaPairs("pairs.reduceByKey { (a, b) => a max b }.collect"),
          scalaPairs("pairs.reduceByKey { case (a, b) => a + b }.collect")}) {
        EXPECT_THAT(contest(text, "reduceByKey", "groupByKey"),
                    HasSubstr("B moves most data: 4 records against 2"))
            << text;
    }
}

TEST(Rivals, GroupByKeyBecomesReduceByKey) {
    for (const std::string &text :
         {pythonPairs("pairs.groupByKey(3).mapValues(sum).collect()"),
          pythonPairs("groups = pairs.groupByKey()\nsizes = groups.map(lambda p: (p[0], "
                      "len(p[1])))\nsizes.collect()"),
          scalaPairs("pairs.groupByKey().mapValues(_.size).collect"),
          scalaPairs("pairs.groupByKey.map { case (k, vs) => (k, vs.sum) }.collect")}) {
        EXPECT_THAT(contest(text, "groupByKey", "reduceByKey"),
                    testing::AllOf(HasSubstr("A moves most data"), testing::Not(HasSubstr("[value]")),
                                   testing::Not(HasSubstr("Vector"))))
            << text;
    }
    EXPECT_THAT(
        contest(pythonPairs("pairs.groupByKey().mapValues(sorted).collect()"), "groupByKey", "reduceByKey"),
        HasSubstr("[value]"));
    EXPECT_THAT(
        contest(scalaPairs("pairs.groupByKey().mapValues(_.toSet).collect"), "groupByKey", "reduceByKey"),
        HasSubstr("Vector"));
}

TEST(Rivals, CoalesceAndRepartitionSwap) {
    EXPECT_THAT(contest(pythonPairs("pairs.coalesce(1).collect()"), "coalesce", "repartition"),
                HasSubstr("B moves most"));
    EXPECT_THAT(contest(scalaPairs("pairs.repartition(1).collect"), "repartition", "coalesce"),
                HasSubstr("A moves most"));
}

TEST(Rivals, CachingComesAndGoes) {
    EXPECT_THAT(contest(pythonPairs("pairs.count()\npairs.count()"), "parallelize", "with cache"),
                HasSubstr("A reads 8 records"));
    EXPECT_THAT(contest(scalaPairs("pairs.cache\npairs.count\npairs.count"), "cache", "without cache"),
                HasSubstr("B reads 8 records"));
    EXPECT_EQ(contest(pythonPairs("pairs.cache()\npairs.count()"), "parallelize", "with cache"),
              "not offered");
}

TEST(Rivals, ADataFrameJoinIsBroadcastOrShuffled) {
    const std::string python =
        "from pyspark.sql.functions import broadcast\na = spark.range(40)\nb = spark.range(3)\n";
    const std::string scala =
        "//\nimport org.apache.spark.sql.functions._\nval a = spark.range(40)\nval b = spark.range(3)\n";
    for (const std::string &text :
         {python + "a.join(b, 'id').show()", python + "b.join(a, 'id', 'right').show()",
          scala + "a.join(b.hint(\"merge\"), \"id\").show()"}) {
        EXPECT_THAT(contest(text, "join", "broadcast join"), HasSubstr("while B broadcasts")) << text;
    }
    for (const std::string &text :
         {python + "a.join(broadcast(b), 'id').show()", python + "b.hint('broadcast').join(a, 'id').show()",
          scala + "a.join(broadcast(b), \"id\").show()"}) {
        EXPECT_THAT(contest(text, "join", "shuffle join"), HasSubstr("while A broadcasts")) << text;
    }
    EXPECT_EQ(contest(python + "a.join(b, 'id', 'full').show()", "join", "broadcast join"), "not offered");
    EXPECT_THAT(contest(python + "a.repartition(1).show()", "repartition", "coalesce"),
                HasSubstr("A moves most"));
    EXPECT_THAT(contest(python + "a.count()\na.count()", "range", "with cache"),
                HasSubstr("A reads 80 records"));
}

TEST(Rivals, AnRddJoinBecomesALookUp) {
    for (const std::string &text :
         {pythonPairs("pairs.join(pairs.filter(lambda p: p[1] < 3)).collect()"),
          scalaPairs("val few = pairs.filter(_._2 < 3)\npairs.join(few).collect")}) {
        EXPECT_THAT(contest(text, "join", "broadcast join"), HasSubstr("while B broadcasts the small side"))
            << text;
    }
}

} // namespace
} // namespace stagelight::pipeline
