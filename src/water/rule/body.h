// BodyParams without its waves, as sampling.h reads it. The includer defines GridSize.
struct WaterBody {
    uint index;
    Footprint footprint;
    uint firstCell;
    GridSize cells;
    bool isRound;
    uint waveCount;
    uint firstLink;
    uint linkCount;
    float highestCrest;
    vec3 flow;
    float depth;
    float waveTransfer;
    float flowTransfer;
    float waveDamping;
    float shelterWidth;
};
