#include "engine/sql/functions/Function.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace stagelight::sql {
namespace {

using FunctionIndex = std::map<std::string_view, const Function *>;

const FunctionIndex &functionIndex() {
    static const std::array tables{arithmeticFunctions(), logicFunctions(),      mathsFunctions(),
                                   stringFunctions(),     patternFunctions(),    dateFunctions(),
                                   arrayFunctions(),      collectionFunctions(), aggregateFunctions(),
                                   statisticsFunctions(), windowFunctions(),     intervalFunctions(),
                                   lambdaFunctions(),     jsonFunctions(),       encodingFunctions()};
    static const FunctionIndex index = [] {
        FunctionIndex byName;
        for (const FunctionTable &table : tables) {
            for (const Function &function : table) {
                for (std::string_view rest = function.names; !rest.empty();) {
                    const std::string_view name = rest.substr(0, rest.find(' '));
                    byName[name] = &function;
                    rest.remove_prefix(std::min(rest.size(), name.size() + 1));
                }
            }
        }
        return byName;
    }();
    return index;
}

} // namespace

const Function *findFunction(std::string_view name) {
    const auto found = functionIndex().find(name);
    return found == functionIndex().end() ? nullptr : found->second;
}

std::string_view lackingFunctions() {
    return " acosh aes_decrypt aes_encrypt array_insert asinh assert_true atanh binary bit_and bit_count "
           "bit_get bit_or bit_xor collate convert_timezone csc current_catalog current_database "
           "current_schema current_time current_timezone current_user decode encode from_csv from_xml getbit "
           "histogram_numeric java_method localtimestamp make_interval map_zip_with mask parse_json "
           "parse_url "
           "percentile_cont percentile_disc product quote raise_error randstr reflect regexp_instr regr_avgx "
           "regr_avgy regr_count regr_intercept regr_r2 regr_slope schema_of_csv sec sentences "
           "session_window shiftrightunsigned shuffle to_binary to_char to_csv to_number to_timestamp_ltz "
           "to_timestamp_ntz to_varchar to_xml try_avg try_sum try_to_number unbase64 unhex uniform "
           "url_decode url_encode user uuid version xpath ";
}

bool isLackingFunction(std::string_view name) {
    return lackingFunctions().find(fmt::format(" {} ", name)) != std::string_view::npos;
}

std::vector<FunctionInfo> builtInFunctions() {
    using Kind = FunctionInfo::Kind;
    std::vector<FunctionInfo> all;
    for (const auto &[name, function] : functionIndex()) {
        if (!function->description.empty() && name.front() >= 'a') {
            const Kind kind = function->aggregation   ? Kind::Aggregate
                              : function->window      ? Kind::Window
                              : function->isGenerator ? Kind::Generator
                                                      : Kind::Scalar;
            const std::string_view parameters = function->signature.substr(0, function->signature.find("->"));
            all.push_back(
                {name, kind, function->description, function->example,
                 !parameters.empty() && parameters.find_first_of(",?=.") == std::string_view::npos});
        }
    }
    return all;
}

} // namespace stagelight::sql
