// The parsed values of the solvers' options. Each solver's options.cpp binds its table to these.
#pragma once

#include "cli/option_table.hpp"
#include "colony/commands.hpp"

#include <wildfire/render_options.hpp>
#include <wildfire/scenario.hpp>
#include <wildfire/water/picture.hpp>
#include <wildfire/world.hpp>

namespace wildfire::cli {

struct IgnitionPoint {
    int x = 0;
    int y = 0;
    std::optional<int> z;
};

/// For a single fire, and for the grid of a world.
struct FireOptions {
    std::optional<Wind> wind;
    std::vector<std::string> ignitionTexts;
    std::vector<IgnitionPoint> ignitions; ///< Those that are points, set by resolveIgnitions.
    bool ignitesAll = false;
    FireConditions conditions;
    std::optional<Overlay> overlay;
    std::optional<int> layer;
    bool isTopView = false;
    std::optional<Path> exportSand;
    std::optional<Path> materials;
    std::optional<bool> collapse;
    bool hasFlow = false;

    bool isColonyDisabled = false;
    std::vector<colony::Command> colonyCommands;
    std::vector<Path> consequenceFiles;
};

struct ForestOptions {
    // Overrides of a scenario's StandSettings or FirSettings.
    std::optional<float> width;
    std::optional<float> depth;
    std::optional<float> height;
    std::optional<float> moisture;
    std::optional<float> litterMoisture;
    std::optional<float> cover;
    std::optional<float> broadleaves;
    std::optional<float> undergrowth;
    std::optional<float> slope;
    std::optional<float> hills;
    std::optional<float> crownHeight;
    std::optional<float> mass;
    std::optional<float> fineFuel;

    std::optional<ForestWind> wind;
    ForestWeather weather;
    std::optional<float> timeStep;
    std::optional<float> cellSize;
    std::optional<float> temperature;
    std::optional<float> firebrands;
    std::vector<ForestIgnition> ignitions;
    std::vector<ForestBurner> burners; ///< Their y is 0 until the ground's height is known.

    std::optional<Path> massLoss;
    std::optional<Path> plot;
    std::optional<Path> measured;
    std::optional<std::string> measuredCase;
};

struct WaterOptions {
    std::optional<Vector2> wind;
    std::optional<WaterQuality> quality;
    WaterPicture picture;
    std::optional<Path> trace;
};

struct WorldOptions {
    std::optional<WorldWind> wind;
    std::vector<std::pair<bool WorldLinks::*, bool>> links; ///< Assignments, applied in order.
};

struct SolverOptions {
    ScenarioSettings scenario;
    std::optional<std::string> rules; ///< A preset or a file.
    std::optional<Dispatch> dispatch;
    std::optional<float> seconds;
    bool isUnlit = false;
    std::optional<Path> changes;
    std::optional<Path> capture;
    std::optional<int> previewScale; ///< Cells along each side of one character.
    std::optional<Path> exportFixture;

    FireOptions fire;
    ForestOptions forest;
    WaterOptions water;
    WorldOptions world;
};

// Rows and parsers that several solvers' tables share.
Option makeSecondsOption(SolverOptions& options);
Option makeScaleOption(SolverOptions& options);
Option makeTraceOption(SolverOptions& options);

/// Nothing unless `text` is two or three integers.
std::optional<IgnitionPoint> tryParseIgnitionPoint(std::string_view text);
/// Checks the syntax of an --ignite, and returns it.
std::string parseIgnitionText(std::string_view text);
/// Appends the rows of --ignite, with `help` for a session.
void addIgnitionOptions(OptionGroup& group, FireOptions& options, const std::string& help);
Dispatch parseDispatch(std::string_view text);
Overlay parseOverlay(std::string_view text);
OptionBinding storeLayer(FireOptions& options);

/// Appends --rain, --humidity and --spread-budget.
void addConditionOptions(OptionGroup& group, FireOptions& options, unsigned subcommands);

/// Appends --fire-materials, for `subcommands`, and --collapse.
void addNaturalFireOptions(OptionGroup& group, FireOptions& options, unsigned subcommands);

/// Appends --export-sand and --slice.
void addSandExportOptions(OptionGroup& group, FireOptions& options);

} // namespace wildfire::cli
