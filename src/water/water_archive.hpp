// The versions of the water's saves and logs.
//
//   Version 1: the number 1, and the values.
//   Version 2: the number 2, a block with the values that version 1 lacks, and the other values.
//
// Version 1 is written whenever every added value is what reading version 1 would give it, so such
// files stay readable by release 0.1.
#pragma once

#include "runtime/archive.hpp"

namespace wildfire::water {

inline constexpr ArchiveEncoding kWaterEncoding = {IntEncoding::ZigZag};

class WaterArchive : public Archive {
public:
    /// `added` is the archive of the added block. It is null for reading version 1.
    template <typename Stream>
    WaterArchive(Stream& stream, WaterArchive* added)
        : Archive(stream, kWaterEncoding), added_(added) {}

    /// For a `serialize` function, which gets the archive of encodeWater or decodeWater.
    static WaterArchive& get(Archive& archive) { return static_cast<WaterArchive&>(archive); }

    /// A value that version 1 lacks, and that reading version 1 leaves unchanged. `isUsed` says
    /// whether a writer needs version 2 for it.
    template <typename Value>
    void transferAdded(Value& value, bool isUsed) {
        needsVersion2_ |= isUsed;
        if (added_ != nullptr)
            (*added_)(value);
    }

    /// A struct of which version 1 stores the first `version1FieldCount` fields, and implies the
    /// others to be as in `version1Values`.
    template <HasFields Owner>
    void transferFields(Owner& owner, int version1FieldCount, const Owner& version1Values) {
        forEachField<Owner>([&]<typename Member>(const TypedField<Owner, Member>& field) {
            Member& value = owner.*field.member;
            if (version1FieldCount-- > 0)
                return (*this)(value);
            if (isReading())
                value = version1Values.*field.member;
            transferAdded(value, value != version1Values.*field.member);
        });
    }

    /// Only while reading.
    bool hasUnreadAddedValues() const { return added_ != nullptr && !added_->getReader().atEnd(); }

    bool needsVersion2() const { return needsVersion2_; }

private:
    WaterArchive* added_;
    bool needsVersion2_ = false;
};

template <typename Value>
binary::Bytes encodeWater(const Value& value) {
    binary::Writer addedValues;
    binary::Writer values;
    WaterArchive added(addedValues, &added);
    WaterArchive archive(values, &added);
    archive.write(value);

    binary::Writer file;
    file.number(archive.needsVersion2() ? 2 : 1);
    if (archive.needsVersion2()) {
        file.number(addedValues.bytes().size());
        file.raw(addedValues.bytes());
    }
    file.raw(values.bytes());
    return std::move(file).bytes();
}

/// Throws BadFile.
template <typename Value>
Value decodeWater(std::span<const std::byte> bytes) {
    binary::Reader reader(bytes);
    const auto version = reader.number<std::uint32_t>();
    if (version != 1 && version != 2)
        binary::failNewer(formatText("version {} of the water", version));
    binary::Reader addedReader(reader.raw(version == 2 ? reader.number() : 0));
    WaterArchive added(addedReader, &added);
    auto value = WaterArchive(reader, version == 2 ? &added : nullptr).read<Value>();
    addedReader.requireEnd();
    reader.requireEnd();
    return value;
}

} // namespace wildfire::water
