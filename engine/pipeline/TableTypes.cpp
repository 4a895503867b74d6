#include "engine/pipeline/TableTypes.h"

#include "engine/api/SparkMethods.h"
#include "engine/pipeline/Fields.h"
#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/Program.h"

#include <algorithm>

namespace stagelight::pipeline {
namespace {

/// The code that the example passes for a parameter; empty if it passes none.
std::string_view exampleArgument(const SparkMethod &method, std::string_view parameter) {
    const std::vector<TableParameter> all = tableParameters(method.python ? method.python : "");
    const auto own = std::ranges::find(all, parameter, &TableParameter::name);
    std::string_view code;
    visitWithin(spellingOf(SourceLanguage::Python).parse(method.example).program,
                [&](const ast::Expression &expression) {
                    const auto *call = expression.as<ast::Call>();
                    const ast::Argument *argument =
                        call && own != all.end() && lastName(expression) == method.name
                            ? findArgument(*call, own - all.begin(), parameter)
                            : nullptr;
                    if (argument) {
                        const Span span = argument->value->outerSpan;
                        code = method.example.substr(span.begin, span.size());
                    }
                });
    return code;
}

Parameter tableParameter(const SparkMethod &method, const TableParameter &declared, bool isPython) {
    if (declared.name == secondRdd.keyword) {
        return secondRdd;
    }
    Parameter parameter{.label = declared.name, .keyword = declared.name, .list = declared.list};
    if (declared.name == "numPartitions") {
        parameter.kind = Parameter::Kind::Partitions;
        parameter.label = "Partitions";
    }
    if (declared.isOptional) {
        parameter.unset = "left to Spark";
    } else if (const std::string_view code = exampleArgument(method, declared.name);
               isPython || isNumberText(code)) {
        parameter.initial = code;
    }
    return parameter;
}

} // namespace

std::vector<TableParameter> tableParameters(std::string_view declared) {
    constexpr std::string_view between = ",; =>?";
    declared = declared.substr(0, declared.find('*'));
    std::vector<TableParameter> parameters;
    for (std::size_t at = 0; (at = declared.find_first_not_of(between, at)) != std::string_view::npos;) {
        const std::size_t end = std::min(declared.find_first_of(between, at), declared.size());
        parameters.push_back({.name = declared.substr(at, end - at),
                              .isOptional = declared.substr(end).starts_with('?'),
                              .list = static_cast<int>(std::ranges::count(declared.substr(0, at), ';'))});
        at = end;
    }
    return parameters;
}

BlockType tableType(const SparkMethod &method, BlockType::Category category, SourceLanguage language) {
    const bool isPython = language == SourceLanguage::Python;
    const bool isAction = category == BlockType::Category::Action;
    BlockType type{.api = sparkApi(language),
                   .category = category,
                   .on = {Holder::Rdd},
                   .gives = isAction ? Holder::Nothing : Holder::Rdd,
                   .title = method.name,
                   .operation = method.name,
                   .resultName = isAction ? "result" : "transformed",
                   .shuffles = category == BlockType::Category::Wide,
                   .isFromTable = true,
                   .showing = !isAction  ? ""
                              : isPython ? "print({})"
                                         : "println({})"};
    for (const TableParameter &declared : tableParameters(method.parametersIn(isPython))) {
        // An optional list after the first is an implicit one, which programs leave out.
        if (declared.list == 0 || (declared.list == 1 && !declared.isOptional)) {
            type.parameters.push_back(tableParameter(method, declared, isPython));
        }
    }
    return type;
}

std::vector<BlockType> withTableTypes(std::vector<BlockType> types, SourceLanguage language) {
    using enum BlockType::Category;
    for (const auto &[table, category] :
         {std::pair(narrowMethods(), Narrow), {wideMethods(), Wide}, {actionMethods(), Action}}) {
        for (const SparkMethod &method : table) {
            const bool isListed = std::ranges::any_of(types, [&](const BlockType &type) {
                return type.operation == method.name && type.worksOn(Holder::Rdd);
            });
            if (!isListed && !method.name.starts_with('_') &&
                method.parametersIn(language == SourceLanguage::Python) != nullptr) {
                types.push_back(tableType(method, category, language));
            }
        }
    }
    return types;
}

} // namespace stagelight::pipeline
