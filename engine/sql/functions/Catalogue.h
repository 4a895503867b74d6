#pragma once

#include <string_view>
#include <vector>

/// The built-in functions, for the API's tables, completion and the reference page.
namespace stagelight::sql {

struct FunctionInfo {
    enum class Kind : std::uint8_t { Scalar, Aggregate, Window, Generator };

    std::string_view name;
    Kind kind = Kind::Scalar;
    std::string_view description;
    std::string_view example; ///< In SQL.
    bool takesOneArgument = false;
};

/// Sorted by name, with other spellings and without operators.
std::vector<FunctionInfo> builtInFunctions();
/// The names of Spark's other functions, with a space before and after each.
std::string_view lackingFunctions();

} // namespace stagelight::sql
