#include "cli/forest/mass_loss.hpp"

#include "cli/text.hpp"

#include "base/checks.hpp"
#include "formats/csv.hpp"
#include "formats/names.hpp"

#include <algorithm>

namespace wildfire::cli {
namespace {

using formats::CsvField;
using formats::CsvRow;

constexpr std::string_view kTimeColumn = "time_s";
constexpr std::string_view kRateColumn = "mass_loss_rate_kg_s";
constexpr std::size_t kMaxCases = 1000;

/// Ignores case and punctuation, so that "Time (s)" matches time_s.
bool matchesAny(const CsvField& field, std::initializer_list<std::string_view> names) {
    std::string text = field.text;
    std::erase_if(text,
                  [](char character) { return std::string_view("()[]/\n").contains(character); });
    return formats::findName(text, names).has_value();
}

std::optional<std::size_t> findColumn(const CsvRow& header, std::string_view name) {
    for (std::size_t column = 0; column < header.fields.size(); ++column) {
        if (matchesAny(header.fields[column], {name}))
            return column;
    }
    return std::nullopt;
}

bool isCurveHeader(const CsvRow& row) {
    return findColumn(row, kTimeColumn) && findColumn(row, kRateColumn);
}

bool isMissingValue(const CsvField& field) {
    return matchesAny(field, {"", "na", "nan", "#na", "null"});
}

class CurveTable {
public:
    explicit CurveTable(const Source& source)
        : reader_(source), name_(formats::getFileStem(source.name)) {}

    std::vector<LossCurve> read() {
        bool followsHeader = false;
        for (auto row = reader_.findHeader(isCurveHeader); row; row = reader_.readRow()) {
            const bool isHeader = isCurveHeader(*row); // Concatenated files repeat it.
            if (isHeader)
                readHeader(*row);
            else
                readDataRow(*row, followsHeader);
            followsHeader = isHeader;
        }
        std::erase_if(curves_, [](const LossCurve& curve) { return curve.points.empty(); });
        return curves_;
    }

private:
    void readHeader(const CsvRow& row) {
        columnCount_ = row.fields.size();
        timeColumn_ = findColumn(row, kTimeColumn).value_or(0);
        rateColumn_ = findColumn(row, kRateColumn).value_or(0);
        caseColumn_ = findColumn(row, "case");
    }

    void readDataRow(CsvRow& row, bool followsHeader) {
        std::vector<CsvField>& fields = row.fields;
        while (fields.size() > columnCount_ && fields.back().text.empty())
            fields.pop_back();
        if (fields.size() > columnCount_ ||
            fields.size() <= std::max({timeColumn_, rateColumn_, caseColumn_.value_or(0)}))
            reader_.failAt(fields.front(),
                           formatText("the row has {}, but the header has {}",
                                      formatCount(fields.size(), "field"), columnCount_));
        if (followsHeader && isUnitsRow(fields[timeColumn_], fields[rateColumn_]))
            return;

        std::vector<LossPoint>& points =
            selectCurve(caseColumn_ ? fields[*caseColumn_].text : name_).points;
        if (curves_.size() > kMaxCases)
            reader_.failAt(fields.front(),
                           formatText("the table has more than the limit of {} cases", kMaxCases));
        // The trapezoid between its neighbours interpolates a sample that has no rate.
        if (isMissingValue(fields[rateColumn_]))
            return;
        const LossPoint before = points.empty() ? LossPoint() : points.back();
        LossPoint point = {readNumber(fields[timeColumn_], kTimeColumn),
                           readNumber(fields[rateColumn_], kRateColumn)};
        if (point.time < before.time)
            reader_.failAt(
                fields[timeColumn_],
                formatText("the time is {}, but must be at least {}", point.time, before.time));
        point.lost = before.lost + (before.rate + point.rate) / 2 * (point.time - before.time);
        points.push_back(point);
    }

    /// Throws if the row states other units than the column names do.
    bool isUnitsRow(const CsvField& time, const CsvField& rate) const {
        if (reader_.parseNumber(time) || reader_.parseNumber(rate) || isMissingValue(rate))
            return false;
        if (!matchesAny(time, {"", "s", "sec", "second", "seconds"}) ||
            !matchesAny(rate, {"kgs", "kgsec", "kgs1", "kgs^1", "kgs⁻¹"}))
            reader_.failAt(time, formatText("the row after the header has \"{}\" and \"{}\", but "
                                            "must have numbers, or the units s and kg/s",
                                            formats::abbreviate(time.text),
                                            formats::abbreviate(rate.text)));
        return true;
    }

    /// A row with an empty case continues the previous curve.
    LossCurve& selectCurve(std::string_view name) {
        if (name.empty() && !curves_.empty())
            return curves_[currentCurve_];
        currentCurve_ = std::ranges::find(curves_, name, &LossCurve::name) - curves_.begin();
        return currentCurve_ < curves_.size() ? curves_[currentCurve_]
                                              : curves_.emplace_back(LossCurve{std::string(name)});
    }

    double readNumber(const CsvField& field, std::string_view column) const {
        constexpr double kMaxMagnitude = 1e9;
        const std::optional<double> value = reader_.parseNumber(field);
        if (!value || *value < -kMaxMagnitude || *value > kMaxMagnitude)
            reader_.failAt(field,
                           formatText("{} is \"{}\", but must be a number below {:.0f}", column,
                                      formats::abbreviate(field.text), kMaxMagnitude));
        return *value;
    }

    formats::CsvReader reader_;
    std::string name_;
    std::size_t columnCount_ = 0;
    std::size_t timeColumn_ = 0;
    std::size_t rateColumn_ = 0;
    std::optional<std::size_t> caseColumn_;
    std::vector<LossCurve> curves_;
    std::size_t currentCurve_ = 0;
};

} // namespace

std::vector<LossCurve> readMeasuredCurves(const Source& source) {
    std::vector<LossCurve> curves = CurveTable(source).read();
    if (curves.empty())
        fail(ErrorCode::BadFile, "{}: it needs a header with the columns {} and {}, and then rows",
             source.name, kTimeColumn, kRateColumn);
    return curves;
}

LossCurve readMeasuredCurve(const Source& source, const std::optional<std::string>& caseName) {
    const std::vector<LossCurve> curves = readMeasuredCurves(source);
    Names names;
    for (const LossCurve& curve : curves) {
        if (caseName ? curve.name == *caseName : curves.size() == 1)
            return curve;
        names.push_back(curve.name);
    }
    if (caseName)
        failUnknownName("case", *caseName, names);
    fail(ErrorCode::InvalidArgument, "{} holds several curves; pick one with --measured-case {}",
         source.name, joinAlternatives(names));
}

} // namespace wildfire::cli
