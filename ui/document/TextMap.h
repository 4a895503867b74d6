#pragma once

#include <QString>

#include <cstdint>
#include <string_view>
#include <vector>

namespace stagelight {

/// A program's bytes as an editor shows them, with the way from each to the other. The byte order mark is
/// hidden, every line end is one \n, and what an editor cannot hold is U+FFFD.
class TextMap {
public:
    explicit TextMap(std::string_view bytes);

    const QString &text() const { return shown; }
    std::uint32_t offsetAt(qsizetype position) const;
    int positionAt(std::uint32_t offset) const;

private:
    QString shown;
    std::vector<std::uint32_t> offsets; ///< For each UTF-16 unit, and for the end.
};

/// The stretch that differs between two texts, without splitting a surrogate pair.
struct TextChange {
    qsizetype position = 0;
    qsizetype removed = 0;
    QString added;
};

/// Where repeated characters leave a choice, the change is put at `likelyPosition`.
TextChange changeBetween(QStringView before, QStringView after, qsizetype likelyPosition);

} // namespace stagelight
