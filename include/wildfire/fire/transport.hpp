#pragma once

#include <wildfire/error.hpp>
#include <wildfire/shared/words.h>

#include <cstdint>

namespace wildfire {

/// The fields of a transport word, unpacked.
struct TransportFields {
    int steam = 0;              ///< 0 to 7.
    int smoke = 0;              ///< 0 to 7.
    int smokeContamination = 0; ///< 0 to 7; 0 where there is no smoke.
    int ash = 0;                ///< 0 to 3, falling or settled.
    int ashContamination = 0;   ///< 0 to 7; 0 where there is no ash. Ash with none is fertile.
    bool source = false;        ///< The last tick made steam, smoke or ash here.
};

/// The steam, smoke and ash of one cell, in 16 bits. The default has none.
class Transport {
public:
    constexpr Transport() = default;

    /// Throws if a field is out of range.
    constexpr explicit Transport(const TransportFields& fields) {
        using namespace shared;
        using detail::checkedField;
        bits_ = static_cast<std::uint16_t>(
            checkedField("steam", fields.steam, kGasMax) << kSteamShift |
            checkedField("smoke", fields.smoke, kGasMax) << kSmokeShift |
            checkedField("smokeContamination", fields.smokeContamination, kContaminationMax)
                << kSmokeContaminationShift |
            checkedField("ash", fields.ash, kAshMax) << kAshShift |
            checkedField("ashContamination", fields.ashContamination, kContaminationMax)
                << kAshContaminationShift |
            (fields.source ? 1U : 0U) << kSourceShift);
    }

    static constexpr Transport fromBits(std::uint16_t bits) {
        Transport transport;
        transport.bits_ = bits;
        return transport;
    }

    constexpr std::uint16_t bits() const { return bits_; }

    constexpr int steam() const { return field(shared::kSteamShift, shared::kGasMax); }
    constexpr int smoke() const { return field(shared::kSmokeShift, shared::kGasMax); }
    constexpr int ash() const { return field(shared::kAshShift, shared::kAshMax); }
    constexpr bool source() const { return field(shared::kSourceShift, 1) != 0; }

    constexpr int smokeContamination() const {
        return field(shared::kSmokeContaminationShift, shared::kContaminationMax);
    }

    constexpr int ashContamination() const {
        return field(shared::kAshContaminationShift, shared::kContaminationMax);
    }

    /// The ash and its contamination, and nothing else.
    constexpr Transport ashOnly() const { return fromBits(bits_ & shared::kAshBits); }

    constexpr TransportFields fields() const {
        return {steam(), smoke(), smokeContamination(), ash(), ashContamination(), source()};
    }

    bool operator==(const Transport&) const = default;

private:
    constexpr int field(unsigned shift, unsigned maxValue) const {
        return static_cast<int>(shared::getBitField(bits_, shift, maxValue));
    }

    std::uint16_t bits_ = 0;
};

/// Describes why `transport` is invalid, such as contamination without smoke or ash. Null if valid.
const char* findTransportError(Transport transport);

} // namespace wildfire
