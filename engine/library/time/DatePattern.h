#pragma once

#include "engine/library/time/CivilTime.h"

#include <string>
#include <vector>

namespace stagelight {

/// One of the JVM's patterns for dates, such as "dd/MM/yyyy HH:mm", with English names and in UTC.
class DatePattern {
public:
    enum class Style : std::uint8_t {
        Spark,   ///< Refuses letters whose meaning has changed between its versions.
        Strict,  ///< DateTimeFormatter
        Lenient, ///< SimpleDateFormat: numbers may have any width, and names either length.
    };

    /// Raises for a pattern that is wrong, or has a letter that Stagelight lacks.
    explicit DatePattern(std::string_view pattern, Style style = Style::Spark);

    std::string format(std::int64_t micros) const;
    /// Takes as much off the text as fits the pattern. The fields may be out of their ranges.
    std::optional<CivilTime> take(std::string_view &text) const;
    /// Microseconds in UTC, if all the text is a valid time.
    std::optional<std::int64_t> parse(std::string_view text) const;

    struct Part {
        char letter = 0; ///< 0 for literal text; brackets enclose an optional section.
        int count = 0;
        std::string text;
        Style style = Style::Spark;
        bool isAbutted = false; ///< Another field follows at once.
    };

private:
    std::vector<Part> parts;
};

} // namespace stagelight
