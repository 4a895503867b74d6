#include "tests/engine/sql/QueryFixture.h"

#include <fmt/format.h>

#include <sstream>

namespace stagelight {
namespace {

/// Writes queries whose rows do not depend on order. Each has three integer columns: a, b and c.
class QueryWriter {
public:
    explicit QueryWriter(unsigned seed) : random(seed) {}

    std::string table() {
        std::vector<std::string> rows(pick(9));
        for (std::string &row : rows) {
            row = fmt::format(
                "({})", several(3, ", ", [&] { return pick(5) == 0 ? "None" : std::to_string(pick(4)); }));
        }
        return fmt::format("[{}]", fmt::join(rows, ", "));
    }

    std::string query(int depth) {
        if (depth == 0) {
            return "SELECT * FROM " +
                   oneOf({"t0", "t1", "t2", "VALUES (1, 2, 3), (0, NULL, 1), (1, 1, 1) AS v(a, b, c)"});
        }
        const std::string from = fmt::format(" FROM ({}) x", query(depth - 1));
        switch (pick(11)) {
        case 0: return "SELECT " + items("x") + from;
        case 1: return "SELECT *" + from + " WHERE " + condition("x", 2);
        case 2: return "SELECT DISTINCT " + items("x") + from;
        case 3: return fill("SELECT x.a, {} AS b, {} AS c{} GROUP BY x.a", {aggregate(), aggregate(), from});
        case 4:
            return fill("({}) {} ({})",
                        {query(depth - 1),
                         oneOf({"UNION", "UNION ALL", "INTERSECT", "EXCEPT", "EXCEPT ALL", "INTERSECT ALL"}),
                         query(depth - 1)});
        case 5: return fill("SELECT *{} ORDER BY b DESC, a, c LIMIT {}", {from, std::to_string(pick(6))});
        case 6:
            return fill(
                "SELECT * FROM (SELECT a, b, {} OVER (PARTITION BY a ORDER BY b) AS c{}) WHERE c <= 2",
                {oneOf({"rank()", "dense_rank()", "sum(c)"}), from});
        case 7: return fill("SELECT *{} WHERE {} {}", {from, oneOf({"", "NOT"}), subqueryTest(depth - 1)});
        case 8:
            return fill("SELECT a, b, (SELECT {} FROM t1 y WHERE {}) AS c{}",
                        {oneOf({"count(*)", "max(y.c)"}), link(), from});
        default:
            return fill("SELECT {} AS a, {} AS b, {} AS c{} {} JOIN ({}) y ON {} AND {} WHERE {}",
                        {column("x"), column("y"), number("y", 1), from, oneOf({"", "LEFT", "RIGHT", "FULL"}),
                         query(depth - 1), link(), condition(oneOf({"x", "y"}), 1),
                         condition(oneOf({"x", "y"}), 1)});
        }
    }

private:
    std::size_t pick(std::size_t choices) { return random() % choices; }
    std::string oneOf(const std::vector<std::string> &choices) { return choices[pick(choices.size())]; }

    /// The parts are in braces, so every compiler draws them in the same order.
    static std::string fill(std::string layout, const std::vector<std::string> &parts) {
        for (const std::string &part : parts) {
            layout.replace(layout.find("{}"), 2, part);
        }
        return layout;
    }

    template <class Write>
    static std::string several(std::size_t count, std::string_view separator, Write write) {
        std::vector<std::string> parts(count);
        std::ranges::generate(parts, write);
        return fmt::format("{}", fmt::join(parts, separator));
    }

    std::string column(const std::string &table) { return table + "." + oneOf({"a", "b", "c"}); }
    std::string items(const std::string &table) {
        return fill("{} AS a, {} AS b, {} AS c", {number(table, 1), number(table, 0), number(table, 2)});
    }
    std::string link() {
        return fill("{} {} {}", {column("x"), oneOf({"=", "=", "=", "<=>", "<"}), column("y")});
    }
    std::string aggregate() {
        return fill("{}{})",
                    {oneOf({"sum(", "count(", "max(", "count(DISTINCT ", "sum(DISTINCT "}), number("x", 1)});
    }

    std::string number(const std::string &table, int depth) {
        switch (depth == 0 ? pick(2) : pick(5)) {
        case 0: return pick(3) == 0 ? std::to_string(pick(3)) : column(table);
        case 1: return column(table);
        case 2: return fill("coalesce({}, {})", {number(table, depth - 1), number(table, depth - 1)});
        case 3:
            return fill("CASE WHEN {} THEN {} END", {condition(table, depth - 1), number(table, depth - 1)});
        default:
            return fill("({} {} {})",
                        {number(table, depth - 1), oneOf({"+", "-"}), number(table, depth - 1)});
        }
    }

    std::string condition(const std::string &table, int depth) {
        switch (depth == 0 ? pick(2) : pick(5)) {
        case 0:
            return fill("{} {} {}",
                        {number(table, depth), oneOf({"=", "<", ">=", "<>", "<=>"}), number(table, 0)});
        case 1:
            return fill("{} {}",
                        {column(table), oneOf({"IS NULL", "IS NOT NULL", "IN (1, 2)", "BETWEEN 0 AND 2"})});
        case 2: return fill("NOT ({})", {condition(table, depth - 1)});
        default:
            return fill("({} {} {})",
                        {condition(table, depth - 1), oneOf({"AND", "OR"}), condition(table, depth - 1)});
        }
    }

    std::string subqueryTest(int depth) {
        return pick(2) == 0 ? fill("{} IN (SELECT b FROM ({}))", {column("x"), query(depth)})
                            : fill("EXISTS (SELECT 1 FROM ({}) y WHERE {})", {query(depth), link()});
    }

    std::mt19937 random;
};

class RandomQueries : public QueryFixture, public testing::WithParamInterface<unsigned> {
protected:
    /// A line for each query, with its rows sorted.
    std::vector<std::string> resultsWith(const std::string &setting, const std::string &value) {
        QueryWriter writer(GetParam());
        std::string program = fmt::format("spark.conf.set('{}', '{}')\n", setting, value);
        for (int table = 0; table < 3; ++table) {
            program += fmt::format(
                "spark.createDataFrame({}, 'a int, b int, c int').createOrReplaceTempView('t{}')\n",
                writer.table(), table);
        }
        for (int index = 0; index < queryCount; ++index) {
            program +=
                fmt::format("q = '{}'\nprint(q, sorted(str(tuple(row)) for row in spark.sql(q).collect()))\n",
                            writer.query(1 + index % 3));
        }
        std::istringstream text(output(withTables(program)));
        std::vector<std::string> lines;
        for (std::string line; std::getline(text, line);) {
            lines.push_back(line);
        }
        return lines;
    }

    static constexpr int queryCount = 30;
};

TEST_P(RandomQueries, GiveTheSameRowsWithTheRulesOnAndOffAndByEitherKindOfJoin) {
    const std::vector<std::string> plain = resultsWith("spark.sql.optimizer.excludedRules", "*");
    ASSERT_EQ(plain.size(), queryCount) << testing::PrintToString(plain.back()) << plain[plain.size() - 3];
    for (const char *threshold : {"-1", "9223372036854775807"}) {
        const std::vector<std::string> optimised =
            resultsWith("spark.sql.autoBroadcastJoinThreshold", threshold);
        for (std::size_t index = 0; index < plain.size(); ++index) {
            ASSERT_EQ(optimised.at(index), plain[index]) << "threshold " << threshold;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomQueries, testing::Range(0U, 10U));

} // namespace
} // namespace stagelight
