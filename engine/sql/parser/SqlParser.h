#pragma once

#include "engine/sql/plan/Plan.h"

#include <map>

/// From SQL text to unresolved plans and expressions. A mistake raises a ParseException.
namespace stagelight::sql {

struct Statement {
    enum class Kind : std::uint8_t {
        Query,
        CreateView, ///< `name` for `query`
        DropView,
        Explain,  ///< `query`, in the mode `name`
        Describe, ///< The columns of `query`.
        ShowTables,
        Cache,
        Uncache,
        Set, ///< The setting `name`, to `value` if there is one.
    };

    Kind kind = Kind::Query;
    PlanPtr query;
    std::string name;
    std::optional<std::string> value;
    /// For a view without a query: the format of its files, their options, and perhaps their columns.
    std::string format;
    std::vector<std::pair<std::string, std::string>> options;
    std::optional<Schema> schema;
    bool isLenient = false; ///< OR REPLACE, or IF EXISTS
    bool isLazy = false;
};

/// What `:name` stands for. The keys for `?` are "0", "1"…
using SqlArguments = std::map<std::string, ExprPtr>;

Statement parseStatement(std::string_view text, const SqlArguments &arguments = {});
/// The statements of a script, split at semicolons, without the empty ones.
std::vector<std::string_view> splitStatements(std::string_view script);
/// As in a select list: it may have an alias, or be a star.
ExprPtr parseExpression(std::string_view text);
/// A type such as "array<int>", or a struct from its fields: "name string, age int".
DataType parseDataType(std::string_view text);

} // namespace stagelight::sql
