#pragma once

#include <boost/algorithm/string.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace stagelight::reference {

inline std::string codeSpan(const std::string &text) {
    return text.empty() ? "" : text.find('`') == std::string::npos ? "`" + text + "`" : "`` " + text + " ``";
}

inline std::string codeList(std::vector<std::string> names) {
    std::ranges::transform(names, names.begin(), codeSpan);
    return boost::join(names, " ");
}

inline std::string tableRow(const std::vector<std::string> &cells) {
    std::string row = "|";
    for (const std::string &cell : cells) {
        row += " " + boost::replace_all_copy(cell, "|", "\\|") + " |";
    }
    return row + "\n";
}

inline std::string tableHead(const std::vector<std::string> &cells) {
    return tableRow(cells) + tableRow(std::vector<std::string>(cells.size(), "---"));
}

} // namespace stagelight::reference
