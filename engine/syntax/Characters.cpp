#include "engine/syntax/Characters.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

namespace stagelight {

Character firstCharacter(std::string_view text) {
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t *>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
    return size > 0 ? Character{code, static_cast<std::uint32_t>(size)} : Character{};
}

void appendCharacter(std::string &text, std::int32_t code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
}

bool startsName(std::int32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    return code == '_' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
           category == UTF8PROC_CATEGORY_NL;
}

bool continuesName(std::int32_t code) {
    constexpr std::int32_t middleDot = 0xB7;
    switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_PC: return true;
    default: return code == middleDot || startsName(code);
    }
}

bool isInvisible(std::int32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CF;
}

std::string normalizedName(std::string_view name) {
    std::string written(name);
    if (std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; })) {
        return written;
    }
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void *)> normalized(
        utf8proc_NFKC(reinterpret_cast<const utf8proc_uint8_t *>(written.c_str())), std::free);
    if (!normalized) {
        throw std::bad_alloc();
    }
    return reinterpret_cast<const char *>(normalized.get());
}

} // namespace stagelight
