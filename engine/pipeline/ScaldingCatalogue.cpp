#include "engine/pipeline/CatalogueParts.h"

namespace stagelight::pipeline {
namespace {

/// Writes down the blocks of Scalding's typed API.
class PipeCatalogue {
public:
    PipeCatalogue() {
        addSources();
        addNarrow();
        addPerKey();
        addActions();
    }

    std::vector<BlockType> types;

private:
    using Kind = Parameter::Kind;
    using Parameters = std::vector<Parameter>;

    static Parameter function(std::string_view initial, int list = 0) {
        return {.kind = Kind::Function, .label = "Function", .initial = initial, .list = list};
    }
    static Parameter howMany(std::string_view initial) { return {Kind::Count, "How many", "", initial}; }

    /// The types that are added next are of this kind.
    void startGroup(BlockType::Category category, std::vector<Holder> on, Holder gives) {
        model = {.api = Api::Scalding,
                 .category = category,
                 .on = std::move(on),
                 .gives = gives,
                 .shuffles = category == BlockType::Category::Wide,
                 .withoutArguments = ""};
    }

    BlockType &add(std::string_view name, Parameters parameters, std::string_view resultName,
                   std::string_view gloss = {}) {
        BlockType &type = types.emplace_back(model);
        type.title = type.operation = name;
        type.parameters = std::move(parameters);
        type.resultName = resultName;
        type.gloss = gloss;
        return type;
    }

    void addSources() {
        startGroup(BlockType::Category::Read, {Holder::PipeMaker}, Holder::Pipe);
        add("from",
            {{.kind = Kind::Path,
              .label = "File",
              .initial = R"(TextLine("input.txt"))",
              .wrapper = "TextLine"}},
            "lines")
            .title = "Text file";
        add("from", {{Kind::Lines, "Lines", "", scalaLines}}, "lines").title = "Typed lines";
        add("from", {{Kind::Range, "Numbers", "", "1 to 20"}}, "numbers").title = "Numbers";
        add("from", {{Kind::Value, "Collection", "", R"(Seq(("a", 1), ("b", 2), ("a", 3)))"}}, "records");

        // A recipe that works record by record is written as it is for an RDD.
        startGroup(BlockType::Category::Recipe, anyPipe, Holder::Pipe);
        for (const BlockType &recipe : catalogue(Api::ScalaSpark)) {
            if (recipe.category == BlockType::Category::Recipe && !recipe.shuffles) {
                BlockType &type = add(recipe.operation, recipe.parameters, recipe.resultName);
                type.title = recipe.title;
                type.purpose = recipe.purpose;
                type.alsoWritten = recipe.alsoWritten;
                type.gives = recipe.operation == "filter" ? Holder::AsInput : Holder::Pipe;
            }
        }
    }

    void addNarrow() {
        startGroup(BlockType::Category::Narrow, anyPipe, Holder::Pipe);
        add("map", {function("x => x")}, "mapped");
        add("flatMap", {function("x => Seq(x, x)")}, "pieces");
        add("flatten", {}, "pieces", "the items of each record");
        add("collect", {function("{ case x if x.toString.length > 1 => x }")}, "matched");
        add("keys", {}, "keys", "the first of each pair");
        add("values", {}, "values", "the second of each pair");
        add("swap", {}, "swapped", "each pair turned around");
        add("++", {secondRdd}, "both", "one after the other");
        add("cross", {secondRdd}, "combinations", "each with each");
        add("limit", {howMany("10")}, "some");
        add("toTypedPipe", {}, "pipe", "as a plain pipe").on.push_back(Holder::ValuePipe);

        model.gives = Holder::AsInput;
        add("filter", {function("x => x.toString.length > 1")}, "kept");
        add("filterNot", {function("x => x.toString.isEmpty")}, "kept");
        add("filterKeys", {function("key => key.toString.nonEmpty")}, "kept");
        add("mapValues", {function("value => value")}, "mapped");
        add("flatMapValues", {function("value => Seq(value, value)")}, "pieces");

        model.gives = Holder::Grouped;
        add("group", {}, "groups", "what follows works per key");
        add("groupBy", {function("x => x.toString.length")}, "groups");
        add("groupAll", {}, "together", "all under the key ()");
        add("asKeys", {}, "groups", "each record as a key");

        model.on = {Holder::Grouped};
        add("sortBy", {function("value => value")}, "ranked");
        add("sorted", {}, "ranked", "smallest value first");
        add("reverse", {}, "ranked", "the other way round");
        add("withReducers", {{Kind::Partitions, "Reducers", "", "1"}}, "groups");
    }

    void addPerKey() {
        startGroup(BlockType::Category::Wide, {Holder::Grouped}, Holder::Grouped);
        const Parameter zero{Kind::Value, "Start from", "", "0"};
        add("sum", {}, "counts", "the total of each key");
        add("size", {}, "sizes", "how many of each key");
        add("max", {}, "greatest", "the greatest of each key");
        add("min", {}, "least", "the least of each key");
        add("take", {howMany("10")}, "firsts");
        add("drop", {howMany("1")}, "rest");
        add("takeWhile", {function("value => value < 3")}, "firsts");
        add("dropWhile", {function("value => value < 3")}, "rest");
        add("reduce", {function("_ + _")}, "reduced");
        add("reduceLeft", {function("_ + _")}, "reduced");
        add("foldLeft", {zero, function("(count, value) => count + 1", 1)}, "folded");
        add("scanLeft", {zero, function("(count, value) => count + 1", 1)}, "running");
        add("mapValueStream", {function("values => values.take(1)")}, "mapped");
        add("head", {}, "firsts", "the first of each key");
        add("maxBy", {function("value => value")}, "greatest");
        add("minBy", {function("value => value")}, "least");
        add("product", {}, "products", "the product of each key");
        add("count", {function("value => value > 1")}, "counts");
        add("forall", {function("value => value > 0")}, "checked");
        add("toList", {}, "lists").title = "List per key";
        add("toSet", {}, "sets", "a set for each key");

        model.on = anyPipe;
        add("sumByKey", {}, "counts", "the total of each key");
        add("join", {secondRdd}, "joined", "keys on both sides");
        add("leftJoin", {secondRdd}, "joined", "every key of the first");
        add("rightJoin", {secondRdd}, "joined", "every key of the second");
        add("outerJoin", {secondRdd}, "joined", "every key of either");
        add("distinct", {}, "unique", "each record once").gives = Holder::Pipe;

        startGroup(BlockType::Category::Wide, {Holder::Pipe}, Holder::ValuePipe);
        add("sum", {}, "total").title = "Sum of all";
    }

    void addActions() {
        startGroup(BlockType::Category::Action, {Holder::Pipe, Holder::Grouped, Holder::ValuePipe},
                   Holder::Nothing);
        add("dump", {}, "result", "prints every record");
        model.showing = "{}.foreach(println)";
        add("toList", {}, "result", "every record").on = {Holder::Pipe};
        add("toIterator", {}, "result", "every record").on = anyPipe;
        add("toOption", {}, "result", "the one value").on = {Holder::ValuePipe};
    }

    const std::vector<Holder> anyPipe{Holder::Pipe, Holder::Grouped};
    BlockType model;
};

} // namespace

std::vector<BlockType> scaldingTypes() {
    return PipeCatalogue().types;
}

} // namespace stagelight::pipeline
