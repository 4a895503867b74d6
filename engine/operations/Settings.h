#pragma once

#include <map>
#include <string>

namespace stagelight {

/// The value of a Spark setting, or `otherwise` where it is not set.
inline std::string settingOr(const std::map<std::string, std::string> &conf, const std::string &key,
                             std::string otherwise) {
    const auto found = conf.find(key);
    if (found == conf.end()) {
        return otherwise;
    }
    return found->second;
}

} // namespace stagelight
