#include "engine/pipeline/CatalogueParts.h"

#include <array>

namespace stagelight::pipeline {
namespace {

constexpr auto joinChoices = std::to_array<Choice>({{"inner", "Inner: rows that match"},
                                                    {"left", "Left: every row of the first"},
                                                    {"right", "Right: every row of the second"},
                                                    {"full", "Full: every row of either"},
                                                    {"semi", "Semi: the first's rows that match"},
                                                    {"anti", "Anti: the first's rows that do not"}});
constexpr auto saveChoices = std::to_array<Choice>({{"error", "Stop with an error"},
                                                    {"overwrite", "Replace it"},
                                                    {"append", "Add to it"},
                                                    {"ignore", "Write nothing"}});
constexpr auto resultChoices = std::to_array<Choice>({{"string", "Text"},
                                                      {"long", "Whole number"},
                                                      {"double", "Decimal number"},
                                                      {"boolean", "True or false"}});

/// Writes down the blocks of DataFrames, Datasets and SQL. Where two spellings are given, Python's comes
/// first. Of the types of one operation, the first that fits a call is taken, and otherwise the last.
class FrameCatalogue {
public:
    explicit FrameCatalogue(SourceLanguage language) : isScala(language == SourceLanguage::Scala) {
        addFiles();
        addSources();
        addColumnSteps();
        addRowSteps();
        addGroups();
        addWide();
        addTyped();
        addActions();
        addWriters();
        addOthers();
    }

    std::vector<BlockType> types;

private:
    using Category = BlockType::Category;
    using Kind = Parameter::Kind;
    using Site = Parameter::Site;
    using Start = Parameter::Start;
    using Parameters = std::vector<Parameter>;
    using Code = std::string_view;

    Code either(Code python, Code scala) const { return isScala ? scala : python; }

    static Parameter at(int position, Kind kind, std::string_view label, Code keyword = {},
                        Start start = {}) {
        return {.kind = kind, .label = label, .keyword = keyword, .position = position, .start = start};
    }
    static Parameter optional(Parameter parameter, std::string_view unset) {
        parameter.unset = unset;
        return parameter;
    }
    static Parameter in(Site site, Code link, Parameter parameter) {
        parameter.site = site;
        parameter.link = link;
        return parameter;
    }
    static Parameter plainly(Parameter parameter) {
        parameter.takesPlainNames = true;
        return parameter;
    }
    static Parameter among(std::span<const Choice> choices, Parameter parameter) {
        parameter.choices = choices;
        return parameter;
    }
    /// `synonyms` are in small letters.
    static Parameter option(Kind kind, std::string_view label, Code name, std::string_view unset,
                            Code synonyms = {}) {
        return in(Site::Option, synonyms, optional(at(0, kind, label, name), unset));
    }
    static Parameter header() { return option(Kind::Flag, "First line is a header", "header", "false"); }
    static Parameter separator() {
        return among(separatorChoices, option(Kind::Choice, "Separator", "sep", ",", "delimiter"));
    }
    static Parameter anything() { return optional(at(0, Kind::Arguments, "Arguments"), "none"); }
    static Parameter newColumn(Start start = {}) { return at(0, Kind::Text, "New column", "colName", start); }
    static Parameter function() { return at(0, Kind::Function, "Function", "func"); }

    void startGroup(Category category, Holder on, Holder gives = Holder::Frame, Entrance entrance = {}) {
        model = {.api = isScala ? Api::ScalaSpark : Api::PySpark,
                 .category = category,
                 .on = {on},
                 .gives = gives,
                 .shuffles = category == Category::Wide,
                 .entrance = entrance};
    }

    /// Without a `call` to write, it is only for reading programs.
    BlockType &add(std::string_view title, Code operation, Code call, Parameters parameters, Code resultName,
                   std::string_view gloss = {}) {
        BlockType &type = types.emplace_back(model);
        type.title = title;
        type.operation = operation;
        type.call = call;
        type.parameters = std::move(parameters);
        type.resultName = resultName;
        type.gloss = gloss;
        return type;
    }

    /// Another way to write the last type.
    BlockType &also(Code operation) {
        BlockType &type = types.emplace_back(types.back());
        type.operation = operation;
        type.call = {};
        return type;
    }

    void addFiles() {
        startGroup(Category::Read, Holder::Session, Holder::Frame, Entrance::Read);
        const Parameter path = at(0, Kind::Path, "File", "path");
        const Parameter encoding =
            among(encodingChoices, option(Kind::Choice, "Encoding", "encoding", "UTF-8", "charset"));
        const Parameter schema = in(
            Site::Setting, {}, optional(at(0, Kind::Text, "Columns and types", "schema"), "from the file"));
        const auto format = [&](std::string_view title, Code name, Code call, Parameters parameters) {
            add(title, name, call, std::move(parameters), "df").format = name;
            also("load");
        };
        format("CSV file", "csv", R"(read.csv("input.csv"))",
               {path, separator(), header(),
                option(Kind::Flag, "Find the types of columns", "inferSchema", "false"), encoding,
                option(Kind::Text, "Text that means null", "nullValue", "an empty cell"), schema});
        format("JSON file", "json", R"(read.json("input.json"))",
               {path, option(Kind::Flag, "A record takes several lines", "multiLine", "false"), schema});
        format("Text as rows", "text", R"(read.text("input.txt"))", {path});
        add("Read files", "load", {}, {path}, "df");
        if (isScala) {
            add("Text as a Dataset", "textFile", R"(read.textFile("input.txt"))", {path}, "lines");
        }
    }

    void addSources() {
        startGroup(Category::Read, Holder::Session);
        if (isScala) {
            BlockType &rows = add("Typed rows", "toDF", R"(toDF("name", "city", "age"))",
                                  {in(Site::Receiver, {}, at(0, Kind::Value, "Rows")),
                                   optional(at(0, Kind::Arguments, "Column names"), "from the rows")},
                                  "df");
            rows.on = {Holder::Collection};
            rows.needsImplicits = true;
            also("toDS").parameters.pop_back();
        }
        add("Typed rows", "createDataFrame",
            either("createDataFrame([\n    (\"Ada\", \"Leeds\", 36),\n    (\"Ben\", \"Cork\", 29),\n"
                   "    (\"Cleo\", \"Leeds\", 41),\n    (\"Dev\", \"Cork\", 23),\n], [\"name\", \"city\", "
                   "\"age\"])",
                   ""),
            {at(0, Kind::Value, "Rows", "data"),
             optional(at(1, Kind::Value, "Columns", "schema"), "from the rows")},
            "df");
        also("createDataset");
        add("Numbered rows", "range", "range(1, 21)",
            {at(0, Kind::Count, "From", "start"), at(1, Kind::Count, "Up to, but not", "end")}, "ids");
        also("range").parameters = {at(0, Kind::Count, "How many")};
        add("SQL query", "sql", R"(sql("SELECT 1 + 1 AS two"))", {at(0, Kind::Query, "Query", "sqlQuery")},
            "queried");
        add("Read a view", "table", {}, {at(0, Kind::Text, "View", "tableName")}, "df");
    }

    void addColumnSteps() {
        startGroup(Category::Narrow, Holder::Frame);
        add("Choose columns", "select", "select()", {at(0, Kind::Columns, "Columns", {}, Start::TwoTerms)},
            "chosen");
        add("Keep rows", "filter", "filter(0)",
            {at(0, Kind::Condition, "Keep a row if", "condition", Start::OneTerm)}, "kept");
        also("where");

        const Parameter ranking = in(Site::FormulaReceiver, "over", at(0, Kind::WindowFunction, "Work out"));
        BlockType &window = add(
            "Rank in groups", "withColumn",
            R"(withColumn("rank", F.rank().over(Window.partitionBy().orderBy())))",
            {newColumn(), ranking,
             in(Site::InFormula, "partitionBy",
                optional(at(0, Kind::Columns, "Within each", {}, Start::Group), "the whole table")),
             in(Site::InFormula, "orderBy", at(0, Kind::Ordering, "In the order of", {}, Start::OneTerm))},
            "ranked");
        window.category = Category::Wide;
        window.shuffles = true;
        window.purpose = "Uses a window: each row gets a value from the rows of its group, which a shuffle "
                         "brings together.";
        also("withColumn").parameters = {newColumn(), ranking,
                                         in(Site::InFormula, "over", at(0, Kind::Value, "Window"))};
        types.back().title = "Window column";

        BlockType &own =
            add("Own function", "withColumn",
                either(R"(withColumn("result", F.udf(lambda value: f"{value}!", "string")("value")))",
                       R"(withColumn("result", F.udf((value: String) => s"$value!").apply(F.col("value"))))"),
                {newColumn(),
                 in(isScala ? Site::InFormula : Site::OnFormulaResult, either("udf", "apply"),
                    at(0, Kind::ColumnObject, "From the column", {}, Start::TextColumn)),
                 in(Site::InFormula, "udf", at(0, Kind::Function, "Function", "f"))},
                "extended");
        own.purpose = "Calls a udf on each row. Spark cannot see inside it, and so cannot optimize it.";
        if (!isScala) {
            own.parameters.push_back(
                in(Site::InFormula, "udf",
                   among(resultChoices, optional(at(1, Kind::Choice, "It gives", "returnType"), "string"))));
        }
        add("Add a column", "withColumn", R"(withColumn("new", 0))",
            {newColumn(Start::FormulaName), at(1, Kind::Formula, "Made from", "col", Start::OneTerm)},
            "extended");
        add("Add columns", "withColumns", {}, {anything()}, "extended");
        add("Rename a column", "withColumnRenamed", R"(withColumnRenamed("old", "renamed"))",
            {plainly(at(0, Kind::Column, "Column", "existing", Start::OneTerm)),
             at(1, Kind::Text, "New name", "new")},
            "renamed");
        add("Rename columns", "withColumnsRenamed", {}, {anything()}, "renamed");
        also("toDF");
        add("Drop columns", "drop", "drop()",
            {plainly(at(0, Kind::Columns, "Columns", {}, Start::LastColumn))}, "narrowed");
        add("Columns from SQL", "selectExpr", R"(selectExpr("*", "1 + 1 AS two"))",
            {at(0, Kind::Arguments, "Expressions")}, "chosen");
        add("Unpivot", "unpivot", {}, {anything()}, "unpivoted");
        also("melt");
    }

    void addRowSteps() {
        const auto gaps = [&](std::string_view title, Code python, Code operation, Code pythonCall,
                              Code scalaCall, Parameters parameters) {
            if (!isScala) {
                add(title, python, pythonCall, parameters, "cleaned");
            }
            add(title, operation, either("", scalaCall), std::move(parameters), "cleaned").entrance =
                Entrance::MissingValues;
        };
        const auto subset = [](int position, Start start) {
            return optional(at(position, Kind::ColumnList, "In these columns", "subset", start),
                            "all columns");
        };
        gaps("Drop rows with nulls", "dropna", "drop", "dropna()", "na.drop()",
             {subset(isScala ? 0 : 2, {})});
        gaps("Fill nulls", "fillna", "fill", "fillna(0)", "na.fill(0)",
             {at(0, Kind::Constant, "With", "value", Start::Filler), subset(1, Start::GappyColumn)});
        gaps("Replace values", "replace", "replace", {}, {}, {anything()});
        add("First rows", "limit", "limit(5)", {at(0, Kind::Count, "How many", "num")}, "firstRows");
        add("Skip rows", "offset", {}, {at(0, Kind::Count, "How many", "num")}, "rest");
        add("Random sample", "sample", either("sample(0.5, seed=1)", "sample(0.5, 1)"),
            {at(0, Kind::Constant, "Fraction", "fraction"),
             optional(at(1, Kind::Count, "Seed", "seed"), "new each run")},
            "sampled");
        also("sample").parameters = {anything()};
        add("Stack two tables", "union", "union({0})", {secondRdd}, "both", "by position");
        also("unionAll");
        add("Stack by name", "unionByName", "unionByName({0})", {secondRdd}, "both");
        add("Fewer partitions", "coalesce", "coalesce(1)",
            {at(0, Kind::Partitions, "Partitions", "numPartitions")}, "merged");
        add("Sort each partition", "sortWithinPartitions", "sortWithinPartitions()", {ordering()}, "ordered");
        add("Keep in memory", "cache", "cache()", {}, "cached", "once computed");
        also("persist").parameters = {anything()};
        add("Let go of memory", "unpersist", {}, {}, "released");
        add("Name the table", "alias", {}, {at(0, Kind::Text, "Name", "alias")}, "named");
        also("as");
        add("Hint", "hint", {}, {anything()}, "hinted");
        add("Pass to a function", "transform", {}, {anything()}, "transformed");
        add("To an RDD", "rdd", "rdd", {}, "rows", "of Rows").gives = Holder::Rdd;

        startGroup(Category::Narrow, Holder::Rdd);
        add("To a DataFrame", "toDF", "toDF()",
            {optional(at(0, Kind::Arguments, "Columns", {}, isScala ? Start{} : Start::RecordType),
                      "from the records")},
            "df")
            .needsImplicits = true;
        if (isScala) {
            add("To a Dataset", "toDS", "toDS()", {}, "ds").needsImplicits = true;
        }
    }

    static Parameter ordering() { return at(0, Kind::Ordering, "Sort by", {}, Start::OneTerm); }

    /// With `groupBy` in the same chain, or on groups that a variable holds.
    void addAggregation(std::string_view title, Code operation, Code call, const Parameters &own,
                        Code pivotCall = {}) {
        const Parameter keys =
            in(Site::Lead, groupingNames,
               optional(at(0, Kind::Columns, "For each", {}, Start::Group), "the whole table"));
        const auto after = [&](Parameters first) {
            first.insert(first.end(), own.begin(), own.end());
            return first;
        };
        startGroup(Category::Wide, Holder::Frame, Holder::Frame, Entrance::Groups);
        BlockType &pivot =
            add("Pivot", operation, pivotCall,
                after({keys, in(Site::Lead, "pivot",
                                at(0, Kind::Column, "A column for each", "pivot_col", Start::OtherGroup))}),
                "pivoted");
        pivot.purpose = "Gives each value of one column a column of its own. A job finds those values first.";
        add(title, operation, call, after({keys}), operation == "count" ? "counts" : "totals");
        startGroup(Category::Wide, Holder::FrameGroups);
        add(title, operation, {}, own, "totals");
    }

    void addGroups() {
        const auto aggregates = [](Start start) { return at(0, Kind::Aggregates, "Work out", {}, start); };
        const Parameters numbers{optional(at(0, Kind::Columns, "Of the columns"), "all with numbers")};
        addAggregation("Count per group", "count", "groupBy().count()", {}, R"(groupBy().pivot("").count())");
        addAggregation("Totals per group", "agg", "groupBy().agg()", {aggregates(Start::TwoTerms)});
        addAggregation("Sum per group", "sum", {}, numbers);
        addAggregation("Average per group", "avg", {}, numbers);
        addAggregation("Average per group", "mean", {}, numbers);
        addAggregation("Least per group", "min", {}, numbers);
        addAggregation("Greatest per group", "max", {}, numbers);
        startGroup(Category::Narrow, Holder::FrameGroups, Holder::FrameGroups);
        add("Pivot", "pivot", {}, {at(0, Kind::Column, "A column for each", "pivot_col")}, "pivoted");
        model.on = {Holder::Frame};
        add("Group", "groupBy", {}, {optional(at(0, Kind::Columns, "By"), "the whole table")}, "groups");
        for (const Code name : {"groupby", "rollup", "cube"}) {
            also(name);
        }
        startGroup(Category::Wide, Holder::Frame);
        add("Totals of all rows", "agg", "agg()", {aggregates(Start::TwoTerms)}, "totals");
    }

    void addWide() {
        startGroup(Category::Wide, Holder::Frame);
        const Parameter keys =
            at(1, Kind::JoinKeys, "Where these match", either("on", "usingColumns"), Start::OneTerm);
        const Parameter hint = at(0, Kind::Broadcast, "Broadcast the second input", "other");
        add("Sort rows", "orderBy", "orderBy()", {ordering()}, "ordered");
        also("sort");
        add("Join two tables", "join", R"(join({0}, "key", "inner"))",
            {secondRdd, keys,
             among(joinChoices, optional(at(2, Kind::Choice, "Keep", either("how", "joinType")), "inner")),
             hint},
            "joined");
        also("joinWith");
        add("Each with each", "crossJoin", "crossJoin({0})", {secondRdd, hint}, "combined");
        add("Distinct rows", "distinct", "distinct()", {}, "different", "each row once");
        add("Drop duplicates", "dropDuplicates", "dropDuplicates()",
            {plainly(optional(
                at(0, isScala ? Kind::Columns : Kind::ColumnList, "One row for each", "subset", Start::Group),
                "whole row"))},
            "different");
        also("drop_duplicates");
        add("Rows in both", "intersect", "intersect({0})", {secondRdd}, "common");
        also("intersectAll");
        add("Rows only in the first", either("subtract", "except"), either("subtract({0})", "except({0})"),
            {secondRdd}, "rest");
        also("exceptAll");
        add("Repartition", "repartition", "repartition(2)",
            {at(0, Kind::Partitions, "Partitions", "numPartitions"),
             optional(at(1, Kind::ColumnObject, "By"), "in turn")},
            "spread");
        also("repartition").parameters = {anything()};
        also("repartitionByRange");
        add("Describe", "describe", "describe()", {optional(at(0, Kind::Columns, "Columns"), "all")},
            "described", "count, mean, spread");
        also("summary").parameters = {anything()};
    }

    void addTyped() {
        if (!isScala) {
            return;
        }
        startGroup(Category::Narrow, Holder::Frame);
        model.needsImplicits = true;
        add("As a case class", "as", "as[Record]", {}, "typed");
        add("Map each object", "map", "map(_.toString)", {function()}, "mapped");
        add("Flat map each object", "flatMap", R"(flatMap(_.toString.split(" ")))", {function()}, "pieces");
        add("Map each partition", "mapPartitions", {}, {function()}, "mapped");
        add("Group by a function", "groupByKey", "groupByKey(_.toString.length)", {function()}, "groups")
            .gives = Holder::FrameKeyed;
        startGroup(Category::Wide, Holder::FrameKeyed);
        model.needsImplicits = true;
        add("Count per key", "count", "count()", {}, "counts");
        add("Map each group", "mapGroups", "mapGroups((key, objects) => (key, objects.size))", {function()},
            "mapped");
        also("flatMapGroups");
        add("Reduce each group", "reduceGroups", {}, {function()}, "reduced");
        add("Totals per key", "agg", {}, {anything()}, "totals");
        startGroup(Category::Narrow, Holder::FrameKeyed, Holder::FrameKeyed);
        add("Map the values", "mapValues", {}, {function()}, "mapped");
    }

    void addActions() {
        startGroup(Category::Action, Holder::Frame, Holder::Nothing);
        const Parameter cut = optional(at(1, Kind::Flag, "Cut long cells", "truncate"), "true");
        if (isScala) {
            add("Show", "show", {}, {at(0, Kind::Flag, cut.label, cut.keyword)}, "result",
                "the first 20 rows");
        }
        add("Show", "show", "show()",
            {optional(at(0, Kind::Count, "Rows", either("n", "numRows")), "20"), cut}, "result",
            "the first 20 rows");
        add("Display", "display", {}, {}, "result", "the first 1,000 rows");
        add("For each row", "foreach", {}, {at(0, Kind::Function, "Function", "f")}, "result");
        also("foreachPartition");
        model.showing = either("print({})", "println({})");
        add("Count rows", "count", "count()", {}, "result");
        add("First row", "first", "first()", {}, "result");
        add("Is it empty", "isEmpty", {}, {}, "result");
        add("Reduce the objects", "reduce", {}, {function()}, "result");
        model.showing = either("print({})", "{}.foreach(println)");
        add("Collect rows", "collect", "collect()", {}, "result");
        add("Take rows", "take", "take(5)", {at(0, Kind::Count, "How many", "num")}, "result");
        also("tail");
        also("head").parameters = {optional(at(0, Kind::Count, "How many", "n"), "one row")};
    }

    void addWriters() {
        startGroup(Category::Action, Holder::Frame, Holder::Nothing, Entrance::Write);
        const Parameters shared{
            at(0, Kind::Text, "Folder", "path"),
            in(Site::Setting, {},
               among(saveChoices, optional(at(0, Kind::Choice, "If the folder exists", "mode"), "error"))),
            in(Site::Setting, {},
               plainly(optional(at(0, Kind::Columns, "An inner folder for each", "partitionBy"), "none")))};
        const auto format = [&](std::string_view title, Code name, Code call, const Parameters &options) {
            BlockType &type = add(title, name, call, shared, "result");
            type.format = name;
            type.parameters.insert(type.parameters.end(), options.begin(), options.end());
            also("save");
        };
        format("Write CSV", "csv",
               either(R"(write.mode("overwrite").csv("output_csv", header=True))",
                      R"(write.mode("overwrite").option("header", true).csv("output_csv"))"),
               {header(), separator()});
        format("Write JSON", "json", R"(write.mode("overwrite").json("output_json"))", {});
        format("Write text", "text", R"(write.mode("overwrite").text("output_text"))", {});
        add("Write files", "save", {}, shared, "result");
    }

    void addOthers() {
        startGroup(Category::Inspect, Holder::Frame, Holder::Nothing);
        add("Print the schema", "printSchema", "printSchema()", {}, "result");
        add("Explain the plan", "explain", "explain()",
            {optional(at(0, Kind::Flag, "With the logical plans", "extended"), "false")}, "result");
        model.gives = Holder::View;
        add("Name for SQL", "createOrReplaceTempView", R"(createOrReplaceTempView("{0}"))",
            {at(0, Kind::Text, "Temporary view", "name")}, "result");
        for (const Code name : {"createTempView", "registerTempTable", "createGlobalTempView",
                                "createOrReplaceGlobalTempView"}) {
            also(name);
        }
    }

    const bool isScala;
    BlockType model;
};

} // namespace

std::vector<BlockType> frameTypes(SourceLanguage language) {
    return FrameCatalogue(language).types;
}

} // namespace stagelight::pipeline
