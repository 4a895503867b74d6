// The examples of SQL's functions are run in tests/engine/sql/FunctionsTest.cpp.

#include "tests/engine/api/ProgramFixture.h"
#include "tests/manual/reference/ReferencePage.h"
#include "tests/manual/reference/SparkTables.h"

#include <fmt/format.h>

namespace stagelight::reference {
namespace {

/// Spark is lazy, so each example's value is asked for its records.
constexpr std::string_view pythonTrial = R"(import pyspark.sql
{}value = {}
if isinstance(value, pyspark.sql.Column):
    value = df.select(value)
if isinstance(value, (pyspark.RDD, pyspark.sql.DataFrame)):
    value.collect()
)";
constexpr std::string_view scalaTrial = R"({}val value = {}
if (Set("TypedPipe", "Grouped", "ValuePipe")(value.toString)) value.dump
)";

class Reference : public ProgramFixture {
protected:
    Reference() {
        std::filesystem::create_directory(folder / "data");
        std::filesystem::create_directory(folder / "notes");
        for (const char *name : {"words.txt", "notes/a.txt", "data/humpty.txt"}) {
            write(name, "to be\n");
        }
        write("data/people.csv", "name,age\nMoss,31\n");
        write("data/people.json", R"({"name": "Moss", "age": 31})");
        request.mode = RunRequest::Mode::Rehearsal; // What one example saves, the next does not find.
        request.conf["spark.sql.shuffle.partitions"] = "2";
    }

    void expectToRun(const Chapter &chapter, const std::string &example) {
        request.language = chapter.language;
        const trace::Trace trace = run(
            fmt::format(fmt::runtime(chapter.language == SourceLanguage::Scala ? scalaTrial : pythonTrial),
                        chapter.setting, example));
        EXPECT_FALSE(trace.failure) << example << '\n' << trace.failure->diagnostic.headline();
    }
};

TEST_F(Reference, EveryExampleRuns) {
    for (const Chapter &chapter : sparkChapters()) {
        for (const MethodGroup &group : chapter.groups) {
            EXPECT_FALSE(group.rows.empty()) << group.title;
            for (const MethodRow &row : group.rows) {
                if (!row.example.empty()) {
                    expectToRun(chapter, row.example);
                }
            }
        }
    }
}

TEST(ReferencePage, IsCurrent) {
    const std::string path = STAGELIGHT_SOURCE_DIR "/docs/reference.md";
    const std::string page = referencePage();
    if (std::getenv("STAGELIGHT_WRITE_REFERENCE")) {
        std::ofstream(path) << page;
    }
    std::ifstream file(path);
    EXPECT_TRUE(std::string(std::istreambuf_iterator<char>(file), {}) == page)
        << "The method tables have changed. Run scripts/write-reference, and commit the page.";
}

} // namespace
} // namespace stagelight::reference
