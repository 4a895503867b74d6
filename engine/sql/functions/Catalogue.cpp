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
                                   statisticsFunctions(), windowFunctions()};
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
    return " acosh aes_decrypt aes_encrypt aggregate array_insert "
           "arrays_overlap "
           "arrays_zip asinh assert_true atanh base64 bin binary bit_and bit_count bit_get bit_or "
           "bit_xor "
           "collate conv convert_timezone cot crc32 csc current_catalog current_database current_schema "
           "current_time "
           "current_timezone current_user date_from_unix_date decode elt encode exists filter find_in_set "
           "forall from_csv "
           "from_json from_utc_timestamp from_xml get_json_object getbit hex histogram_numeric "
           "input_file_name "
           "interval "
           "json_array_length json_object_keys json_tuple listagg localtimestamp make_dt_interval "
           "make_interval "
           "make_timestamp make_ym_interval map_concat map_filter map_from_entries map_zip_with mask md5 "
           "nth_value "
           "overlay parse_json parse_url percentile_cont percentile_disc product quote "
           "raise_error "
           "randstr "
           "reduce regexp_instr regexp_substr regr_avgx regr_avgy regr_count regr_intercept regr_r2 "
           "regr_slope "
           "schema_of_csv schema_of_json sec sentences session_window sha sha1 sha2 shiftleft shiftright "
           "shiftrightunsigned shuffle soundex str_to_map string_agg timestamp_micros timestampadd "
           "timestampdiff "
           "to_binary to_char to_csv to_json to_number to_timestamp_ltz to_timestamp_ntz to_utc_timestamp "
           "to_varchar "
           "to_xml transform transform_keys transform_values try_add try_avg try_mod try_multiply "
           "try_subtract "
           "try_sum "
           "try_to_number unbase64 unhex uniform unix_date unix_micros unix_millis unix_seconds "
           "url_decode "
           "url_encode user uuid version width_bucket window xpath xxhash64 zip_with ";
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
            all.push_back({name, kind, function->description, function->example});
        }
    }
    return all;
}

} // namespace stagelight::sql
