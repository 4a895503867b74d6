#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

namespace stagelight::sql {

/// The options of a reader or a writer, whose names have no case. It remembers which were asked for, so that
/// none goes unheeded.
class Options {
public:
    void set(const std::string &name, std::string value);

    std::optional<std::string> find(std::string_view name);
    std::string text(std::string_view name, std::string_view otherwise);
    bool flag(std::string_view name, bool otherwise = false);
    /// Zero for an empty value.
    char character(std::string_view name, char otherwise);
    /// Stops unless the option is absent or has this value, in any case.
    void allowOnly(std::string_view name, std::string_view value);
    /// Stops at an option of Spark's that nobody asked for, and gives a notice for one that Spark ignores
    /// too.
    void checkRest(std::string_view format) const;

private:
    struct Option {
        std::string name;
        std::string value;
        bool isUsed = false;
    };
    std::map<std::string, Option> options;
    std::set<std::string> asked;
};

/// Tells the user something about the call that is reading or writing.
void noticeHere(std::string message);

} // namespace stagelight::sql
