#include "engine/trace/Agreement.h"

#include "engine/trace/Cells.h"
#include "engine/trace/Rows.h"
#include "tests/engine/trace/JudgedRuns.h"

#include <gmock/gmock.h>

#include <random>

namespace stagelight::trace {
namespace {

Result resultOfRows(std::vector<Row> rows) {
    const auto count = std::ssize(rows);
    return {.table = {.rows = std::move(rows), .rowCount = count}};
}

Agreement agreementOf(const Result &first, const Result &second) {
    const Agreement forwards = compareResults(first, second, std::string("A"), std::string("B"));
    EXPECT_EQ(forwards.kind, compareResults(second, first, std::string("B"), std::string("A")).kind);
    return forwards;
}

Agreement agreementOf(const std::string &first, const std::string &second) {
    return agreementOf(programs::judgedRun(first).results.at(0), programs::judgedRun(second).results.at(0));
}

bool areSame(const std::string &first, const std::string &second) {
    return agreementOf(first, second).kind == Agreement::Kind::Same;
}

std::string collecting(const std::string &records) {
    return "sc.parallelize(" + records + ").collect()";
}

TEST(Agreement, IgnoresForm) {
    const std::string pairs = collecting("[('a', 1), ('b', 2)]");
    for (const std::string &other :
         {collecting("[['b', 2.0], ['a', 1]]"), collecting("[{'w': 'a', 'n': 1}, {'w': 'b', 'n': 2}]"),
          std::string("sc.parallelize('abb').countByValue()"),
          std::string("spark.createDataFrame([('b', 2), ('a', 1)]).show()"),
          std::string("//\ncase class C(w: Char, n: Long)\nsc.parallelize(Seq(C('a', 1), C('b', "
                      "2))).foreach(println)")}) {
        EXPECT_TRUE(areSame(pairs, other)) << other;
    }
    EXPECT_TRUE(
        areSame(collecting("[('a', (1, None))]"), "//\nsc.parallelize(Seq((\"a\", Some(1), None))).collect"));
    EXPECT_TRUE(areSame("sc.parallelize([(1, 3), (1, 2)]).groupByKey().collect()",
                        "//\nsc.parallelize(Seq((1, 2), (1, 3))).groupByKey().collect"));
    EXPECT_TRUE(areSame("spark.sql('select 1 a, 2 b').show()", "spark.sql('select 2 b, 1 a').show()"));
}

TEST(Agreement, AllowsRoundingAndNothingMore) {
    EXPECT_TRUE(areSame(collecting("[(0.1 + 0.2, 1), (0.3, 2)]"), collecting("[(0.3, 1), (0.1 + 0.2, 2)]")));
    EXPECT_TRUE(areSame(collecting("[(1, [0.1 + 0.2])]"), collecting("[(1, [0.3])]")));
    EXPECT_TRUE(areSame(collecting("[0.1 + 0.2 - 0.3, float('nan')]"), collecting("[0, float('nan')]")));
    for (const auto &[one, other] :
         std::vector<std::pair<std::string, std::string>>{{"[0.3]", "[0.3001]"},
                                                          {"[10 ** 12]", "[10 ** 12 + 1]"},
                                                          {"[2 ** 70]", "[2 ** 70 + 1]"},
                                                          {"['3']", "[3]"},
                                                          {"[(1, '')]", "[(1, None)]"},
                                                          {"[(1, [1, 2])]", "[(1, [2, 1])]"},
                                                          {"[1, 1, 2]", "[1, 2, 2]"}}) {
        EXPECT_TRUE(agreementOf(collecting(one), collecting(other)).differs()) << one;
    }
}

TEST(Agreement, SaysTheFirstDifference) {
    const auto reason = [](const std::string &one, const std::string &other) {
        return agreementOf(collecting(one), collecting(other)).reason.text();
    };
    EXPECT_EQ(reason("[('a', 1), ('b', 2)]", "[('b', 3), ('a', 1)]"), "A has “b 2” where B has “b 3”.");
    EXPECT_EQ(reason("['a']", "['a', '']"), "B has “\"\"”, which A lacks (2 rows against 1).");
    EXPECT_EQ(reason("['a', 'a']", "['a']"), "A has “a” more often than B (2 rows against 1).");
}

TEST(Agreement, LooksPastWhatShowPrints) {
    EXPECT_EQ(
        agreementOf("spark.range(100).show()", "spark.range(101).filter('id != 70').show()").reason.text(),
        "A has “70” where B has “100”.");
}

TEST(Agreement, MindsOrderAfterASortTiesAside) {
    const std::string data = "rows = [('a', 2), ('b', 3), ('c', 2), ('d', 1), ('e', 2)]\n";
    const auto rdd = [&](const std::string &rest) { return data + "sc.parallelize(rows, 2)." + rest; };
    const auto frame = [&](const std::string &rest) {
        return data + "spark.createDataFrame(rows[::-1], 'w string, n int')." + rest;
    };
    EXPECT_TRUE(
        areSame(rdd("sortBy(lambda p: -p[1]).collect()"), frame("orderBy('n', ascending=False).show()")));
    EXPECT_TRUE(
        areSame(rdd("sortBy(lambda p: p[1]).keys().collect()"), frame("orderBy('n').select('w').collect()")));
    EXPECT_EQ(
        agreementOf(rdd("sortBy(lambda p: -p[1]).collect()"), frame("orderBy('n').show()")).reason.text(),
        "Both sort, but in row 1, A has “b 3” where B has “d 1”.");
    const Agreement halfSorted = agreementOf(rdd("sortBy(lambda p: p[1]).collect()"), rdd("collect()"));
    EXPECT_TRUE(!halfSorted.differs() && halfSorted.missesOrder);

    for (const std::string &cut :
         {frame("orderBy('n', ascending=False).limit(2).show()"),
          frame("orderBy('n', ascending=False).take(2)"), rdd("top(2, lambda p: (p[1], p[0]))")}) {
        EXPECT_TRUE(areSame(rdd("takeOrdered(2, lambda p: -p[1])"), cut)) << cut;
        EXPECT_TRUE(areSame(rdd("sortBy(lambda p: p[1], False).take(2)"), cut)) << cut;
        EXPECT_FALSE(areSame(rdd("sortBy(lambda p: p[1]).take(2)"), cut)) << cut;
        EXPECT_FALSE(areSame(rdd("filter(lambda p: p[1] < 3).take(2)"), cut)) << cut;
    }
    EXPECT_TRUE(areSame(rdd("take(2)"), frame("take(2)")));
    EXPECT_FALSE(areSame(rdd("take(2)"), frame("filter('n > 1').take(2)")));
}

TEST(Agreement, JudgesRowsPastTheBudgetByTheirDigestOrSaysThatItCannot) {
    const auto longResult = [](double last) {
        Result result = resultOfRows({{cellOfNumber(1)}});
        RowDigest digest;
        digest.add({cellOfNumber(1)});
        digest.add({cellOfNumber(last)});
        result.table.rowCount = 2;
        result.digest = digest.sum;
        result.hasFractions = digest.hasFractions;
        return result;
    };
    EXPECT_EQ(agreementOf(longResult(0.3), longResult(0.1 + 0.2)).kind, Agreement::Kind::Same);
    EXPECT_EQ(agreementOf(longResult(2), longResult(3)).kind, Agreement::Kind::Different);
    EXPECT_EQ(agreementOf(longResult(2.5), longResult(3.5)).kind, Agreement::Kind::SameInPart);
}

TEST(Agreement, DoesNotVouchForAnOrderWhoseTiesAreUnknown) {
    const auto sorted = [](const char *ascending) {
        return programs::judgedRun(
                   std::string("sc.parallelize([1, 2]).sortBy(abs, ") + ascending + ").collect()", false)
            .results.at(0);
    };
    EXPECT_EQ(agreementOf(sorted("True"), sorted("True")).kind, Agreement::Kind::Same);
    EXPECT_EQ(agreementOf(sorted("True"), sorted("False")).kind, Agreement::Kind::SameInPart);
}

TEST(Agreement, ReadsPrintedOutputInAnyForm) {
    const auto printed = [](const std::string &text) { return printedResult(programs::judgedRun(text)); };
    const Result plain = printed("print('a', 1)\nprint('b: 2')");
    for (const char *other :
         {"print([('b', 2), ('a', 1)])", "spark.createDataFrame([('a', 1), ('b', 2)]).show()",
          "print(spark.createDataFrame([('a', 1), ('b', 2)]).collect())", "print('[a,1]\\n(b,2.0)')"}) {
        EXPECT_EQ(agreementOf(plain, printed(other)).kind, Agreement::Kind::Same) << other;
    }
    EXPECT_TRUE(agreementOf(plain, printed("print('a 1\\nb -2')")).differs());
}

/// Sorts by the second cell, breaks ties at random, jitters the third, and takes the first `count`.
Result randomTop(std::vector<Row> rows, std::size_t count, std::mt19937 &random) {
    std::ranges::shuffle(rows, random);
    std::ranges::stable_sort(rows, {}, [](const Row &row) { return row[1].number; });
    Result result = resultOfRows({});
    result.sortedBy = Span();
    for (Row &row : rows) {
        row[2] = cellOfNumber(row[2].number * (1 + static_cast<double>(random() % 100) * 1e-14));
        const auto rank = static_cast<std::int64_t>(row[1].number);
        if (result.table.rows.size() < count) {
            result.ranks.push_back(rank);
            result.table.rows.push_back(row);
        } else if (rank == result.ranks.back()) {
            result.runnersUp.push_back(row);
        }
    }
    result.table.rowCount = std::ssize(result.table.rows);
    return result;
}

TEST(Agreement, HoldsForAnyTiesAndRoundingButNoRealChange) {
    std::mt19937 random(4); // NOLINT(cert-msc51-cpp,cert-msc32-c): the same cases each time
    for (int round = 0; round < 300; ++round) {
        SCOPED_TRACE(round);
        std::vector<Row> rows(1 + random() % 12);
        for (Row &row : rows) {
            row = {cellOfText(std::string(random() % 3, 'x')),
                   cellOfNumber(static_cast<double>(random() % 4)),
                   cellOfNumber(static_cast<double>(random() % 5) / 3)};
        }
        const std::size_t count = 1 + random() % rows.size();
        const Result one = randomTop(rows, count, random);
        const Result other = randomTop(rows, count, random);
        EXPECT_EQ(agreementOf(one, other).kind, Agreement::Kind::Same);

        Result changed = other;
        Cell &cell = changed.table.rows[random() % count][2];
        cell = cellOfNumber(cell.number + 1e-5);
        changed.runnersUp.clear();
        EXPECT_TRUE(agreementOf(one, changed).differs());

        Result reversed = other;
        std::ranges::reverse(reversed.table.rows);
        std::ranges::transform(reversed.table.rows, reversed.ranks.begin(),
                               [](const Row &row) { return -static_cast<std::int64_t>(row[1].number); });
        reversed.runnersUp.clear();
        EXPECT_EQ(agreementOf(one, reversed).differs(), one.ranks.front() != one.ranks.back());
    }
}

} // namespace
} // namespace stagelight::trace
