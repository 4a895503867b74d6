#include "ui/document/TextMap.h"

#include <utf8proc.h>

#include <algorithm>

namespace stagelight {
namespace {

/// QTextDocument would take these for the structure of the document.
bool isStructural(char32_t code) {
    return code == QChar::ParagraphSeparator || code == QChar::LineSeparator || code == 0xFDD0 ||
           code == 0xFDD1;
}

} // namespace

TextMap::TextMap(std::string_view bytes) {
    shown.reserve(std::ssize(bytes));
    offsets.reserve(bytes.size() + 1);
    std::uint32_t at = bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    while (at < bytes.size()) {
        const std::string_view rest = bytes.substr(at);
        utf8proc_int32_t code = 0;
        auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t *>(rest.data()),
                                       std::ssize(rest), &code);
        if (length < 0 || isStructural(code)) {
            code = QChar::ReplacementCharacter;
        } else if (code == '\r') {
            code = '\n';
            length = rest.starts_with("\r\n") ? 2 : 1;
        }
        shown += QStringView(QChar::fromUcs4(code));
        offsets.resize(shown.size(), at);
        at += std::max<utf8proc_ssize_t>(length, 1);
    }
    offsets.push_back(at);
}

std::uint32_t TextMap::offsetAt(qsizetype position) const {
    return offsets[std::clamp<qsizetype>(position, 0, shown.size())];
}

int TextMap::positionAt(std::uint32_t offset) const {
    return static_cast<int>(std::ranges::lower_bound(offsets, std::min(offset, offsets.back())) -
                            offsets.begin());
}

TextChange changeBetween(QStringView before, QStringView after, qsizetype likelyPosition) {
    const qsizetype shorter = std::min(before.size(), after.size());
    const qsizetype sameStart = std::ranges::mismatch(before, after).in1 - before.begin();
    const qsizetype sameEnd =
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();

    qsizetype tail = std::min(sameEnd, shorter - std::min(sameStart, likelyPosition));
    qsizetype head = std::min(sameStart, shorter - tail);
    if (head > 0 && before[head - 1].isHighSurrogate()) {
        --head;
    }
    if (tail > 0 && before[before.size() - tail].isLowSurrogate()) {
        --tail;
    }
    return {.position = head,
            .removed = before.size() - head - tail,
            .added = after.sliced(head, after.size() - head - tail).toString()};
}

} // namespace stagelight
