#include "sand/materials/symbols.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace wildfire::sand {
namespace {

constexpr unsigned kTailBits = 6;
constexpr unsigned kTailMask = (1U << kTailBits) - 1;
constexpr unsigned kTailMark = 0x80;

} // namespace

std::string toUtf8(char32_t symbol) {
    if (symbol < 0x80)
        return {static_cast<char>(symbol)};
    const unsigned tails = 1U + (symbol >= 0x800 ? 1 : 0) + (symbol >= 0x10000 ? 1 : 0);
    std::string bytes = {static_cast<char>((0xFF80U >> tails) | (symbol >> (kTailBits * tails)))};
    for (unsigned tail = tails; tail-- > 0;)
        bytes += static_cast<char>(kTailMark | ((symbol >> (kTailBits * tail)) & kTailMask));
    return bytes;
}

std::optional<std::u32string> fromUtf8(std::string_view text) {
    std::u32string symbols;
    while (!text.empty()) {
        const auto head = static_cast<unsigned char>(text.front());
        const int marks = std::countl_one(head);
        const std::string_view bytes = text.substr(0, std::max(marks, 1));
        char32_t symbol = head & (0x7FU >> marks);
        for (const char tail : bytes.substr(1))
            symbol = (symbol << kTailBits) | (static_cast<unsigned char>(tail) & kTailMask);
        const bool isSurrogate = symbol >= 0xD800 && symbol <= 0xDFFF;
        if (symbol > 0x10FFFF || isSurrogate || toUtf8(symbol) != bytes)
            return std::nullopt;
        symbols += symbol;
        text.remove_prefix(bytes.size());
    }
    return symbols;
}

bool isVisible(char32_t symbol) {
    constexpr std::array<std::pair<char32_t, char32_t>, 10> kHidden = {{{0, 0x20},
                                                                        {0x7F, 0xA0},
                                                                        {0xAD, 0xAD},
                                                                        {0x2000, 0x200F},
                                                                        {0x2028, 0x202F},
                                                                        {0x205F, 0x206F},
                                                                        {0x3000, 0x3000},
                                                                        {0xD800, 0xDFFF},
                                                                        {0xFEFF, 0xFEFF},
                                                                        {0x110000, 0xFFFFFFFF}}};
    return std::ranges::none_of(kHidden, [&](const auto& range) {
        return symbol >= range.first && symbol <= range.second;
    });
}

} // namespace wildfire::sand
