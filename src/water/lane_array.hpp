#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

namespace wildfire::water {

inline constexpr std::size_t kFloaterLaneCount = 8;

/// `kLaneCount` values of a struct of 32-bit members, with an array for each member. The
/// compiler can vectorise a loop of scalar code over its lanes.
template <typename Value, std::size_t kLaneCount = kFloaterLaneCount>
class LaneArray {
public:
    Value get(std::size_t lane) const {
        return [&]<std::size_t... kWords>(std::index_sequence<kWords...>) {
            return std::bit_cast<Value>(Words{words_[kWords][lane]...});
        }(std::make_index_sequence<kWordCount>());
    }

    void set(std::size_t lane, const Value& value) {
        [&]<std::size_t... kWords>(std::index_sequence<kWords...>) {
            ((words_[kWords][lane] = loadWord(value, kWords)), ...);
        }(std::make_index_sequence<kWordCount>());
    }

private:
    /// A std::bit_cast of the whole value would go through the stack, and stall store forwarding.
    static float loadWord(const Value& value, std::size_t index) {
        float word = 0;
        std::memcpy(&word, reinterpret_cast<const std::byte*>(&value) + index * sizeof word,
                    sizeof word);
        return word;
    }

    static constexpr std::size_t kWordCount = sizeof(Value) / sizeof(float);
    using Words = std::array<float, kWordCount>;

    alignas(kLaneCount * sizeof(float)) float words_[kWordCount][kLaneCount] = {};
};

} // namespace wildfire::water
