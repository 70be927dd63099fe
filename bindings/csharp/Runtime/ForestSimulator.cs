namespace Wildfire
{
    /// <summary>Forest fire at the level of branches. Units are metres, and y is up.</summary>
    public sealed unsafe class ForestSimulator : Solver<ForestTick>
    {
        internal ForestSimulator(ulong id) : base(id, Native.wfForestDestroy) { }

        public static ForestSimulator FromTrees(Device device, TreePlan[] trees, NodePlan[] nodes,
            ForestSettings? settings = null)
        {
            ForestSettings chosen = settings ?? ForestSettings.Default();
            ulong id;
            using (var pins = new Pins())
            {
                Native.Check(Native.wfForestCreate(device.Id, (TreePlan*)pins.Of(trees),
                    Native.Count(trees), (NodePlan*)pins.Of(nodes), Native.Count(nodes), &chosen,
                    &id));
            }
            return new ForestSimulator(id);
        }

        /// <param name="stand">Start from StandSettings.Default().</param>
        /// <param name="clearings">No crown reaches into these.</param>
        public static ForestSimulator FromStand(Device device, StandSettings stand,
            ForestSettings? settings = null, ForestArea[] clearings = null)
        {
            ForestSettings chosen = settings ?? ForestSettings.Default();
            ulong id;
            fixed (ForestArea* first = clearings)
            {
                stand._clearings = first;
                stand._clearingCount = Native.Count(clearings);
                Native.Check(Native.wfForestCreateStand(device.Id, &stand, &chosen, &id));
            }
            return new ForestSimulator(id);
        }

        /// <summary>
        /// Takes only the trees and the ground of an ASCII or binary file. FromPlyScenario also
        /// takes its header's settings and ignitions.
        /// </summary>
        public static ForestSimulator FromPly(Device device, byte[] bytes,
            ForestSettings? settings = null)
        {
            ForestSettings chosen = settings ?? ForestSettings.Default();
            ulong id;
            fixed (byte* first = bytes)
                Native.Check(Native.wfForestCreateFromPlyBytes(device.Id, first,
                    Native.Count(bytes), &chosen, &id));
            return new ForestSimulator(id);
        }

        /// <param name="text">The content of an ASCII file, not its path.</param>
        public static ForestSimulator FromPly(Device device, string text,
            ForestSettings? settings = null)
        {
            ForestSettings chosen = settings ?? ForestSettings.Default();
            ulong id;
            fixed (byte* ply = Native.Utf8(text))
                Native.Check(Native.wfForestCreateFromPly(device.Id, ply, &chosen, &id));
            return new ForestSimulator(id);
        }

        /// <summary>Loads a PLY file, and queues the ignitions in its header.</summary>
        /// <param name="settings">Null uses those in the header.</param>
        public static ForestSimulator FromPlyScenario(Device device, byte[] bytes,
            ForestSettings? settings = null)
        {
            ForestSettings chosen = settings.GetValueOrDefault();
            ulong id;
            fixed (byte* first = bytes)
                Native.Check(Native.wfForestCreateFromPlyScenario(device.Id, first,
                    Native.Count(bytes), settings.HasValue ? &chosen : null, &id));
            return new ForestSimulator(id);
        }

        /// <summary>The settings in a PLY file's header.</summary>
        public static ForestSettings ReadPlySettings(byte[] bytes)
        {
            ForestSettings settings = ForestSettings.Sized;
            fixed (byte* first = bytes)
                Native.Check(Native.wfForestReadPlySettings(first, Native.Count(bytes), &settings));
            return settings;
        }

        /// <summary>
        /// A built-in scenario, with its ignition queued. Uses the scenario's seed, and the
        /// settings' Physics and boolean options.
        /// </summary>
        public static ForestSimulator FromScenario(Device device, string name,
            ScenarioSettings? scenario = null, ForestSettings? settings = null)
        {
            ScenarioSettings changes = scenario ?? ScenarioSettings.Default();
            ForestSettings chosen = settings ?? ForestSettings.Default();
            ulong id;
            using (var pins = new Pins())
            {
                Native.Check(Native.wfForestCreateScenario(device.Id, pins.Text(name), &changes,
                    &chosen, &id));
            }
            return new ForestSimulator(id);
        }

        public static ForestSimulator Load(Device device, Save save)
        {
            ulong id;
            Native.Check(Native.wfForestLoad(device.Id, save.Id, &id));
            return new ForestSimulator(id);
        }

        public override void SaveTo(Save save) => Native.Check(Native.wfForestSave(Id, save.Id));

        public override ulong Digest()
        {
            ulong digest;
            Native.Check(Native.wfForestDigest(Id, &digest));
            return digest;
        }

        /// <summary>In bytes.</summary>
        public ForestMemory GetMemory()
        {
            ForestMemory memory = ForestMemory.Sized;
            Native.Check(Native.wfForestGetMemory(Id, &memory));
            return memory;
        }

        public ForestInfo Info()
        {
            ForestInfo info = ForestInfo.Sized;
            Native.Check(Native.wfForestInfo(Id, &info));
            return info;
        }

        /// <summary>Lights an area, up to a height above the ground.</summary>
        public void QueueIgnition(ForestArea area, float height = 1000,
            Schedule when = default(Schedule)) =>
            Native.Check(Native.wfForestQueueIgnition(Id, &area, height, &when));

        public void QueueBurner(Float3 position, float watts, float seconds,
            Schedule when = default(Schedule)) =>
            Native.Check(Native.wfForestQueueBurner(Id, &position, watts, seconds, &when));

        /// <summary>Adds water, in litres per square metre.</summary>
        public void QueueWater(ForestArea area, float litres, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfForestQueueWater(Id, &area, litres, &when));

        public void QueueFelling(ForestArea area, bool clearsLitter = true,
            Schedule when = default(Schedule)) =>
            Native.Check(Native.wfForestQueueFelling(Id, &area, Native.Byte(clearsLitter), &when));

        public void QueueWind(float x, float z, Schedule when = default(Schedule)) =>
            Native.Check(Native.wfForestQueueWind(Id, x, z, &when));

        /// <summary>In mm/h, percent and seconds. Null keeps a value.</summary>
        public void QueueWeather(float? rain = null, float? humidity = null, float? timeLag = null,
            Schedule when = default(Schedule))
        {
            if (rain < 0 || humidity < 0 || timeLag < 0)
                throw new System.ArgumentException(
                    "rain, humidity and timeLag must be null or at least 0");
            var weather = new ForestWeather
            {
                Rain = rain ?? -1,
                Humidity = humidity ?? -1,
                TimeLag = timeLag ?? -1,
            };
            Native.Check(Native.wfForestQueueWeather(Id, &weather, &when));
        }

        /// <summary>A value that no change has set is negative.</summary>
        public ForestWeather GetWeather()
        {
            ForestWeather weather;
            Native.Check(Native.wfForestGetWeather(Id, &weather));
            return weather;
        }

        /// <summary>Applies the changes that are due, steps, and calls the listeners.</summary>
        public ForestTick Tick()
        {
            ThrowIfInListener();
            ForestTick* tick;
            Native.Check(Native.wfForestTick(Id, &tick));
            return Notify(*tick);
        }

        /// <summary>Submits ticks without waiting.</summary>
        public void Submit(int ticks = 1)
        {
            ThrowIfInListener();
            Native.Check(Native.wfForestSubmit(Id, ticks));
        }

        /// <summary>Collects the oldest tick in flight, if it has finished. Never waits.</summary>
        public ForestTick? Poll()
        {
            ThrowIfInListener();
            ForestTick* tick;
            Native.Check(Native.wfForestPoll(Id, &tick));
            return tick != null ? Notify(*tick) : (ForestTick?)null;
        }

        public ForestTick Wait()
        {
            ThrowIfInListener();
            ForestTick* tick;
            Native.Check(Native.wfForestWait(Id, &tick));
            return Notify(*tick);
        }

        public Branch[] Branches() => Native.ReadAll<Branch>((buffer, capacity, count) =>
            Native.wfForestBranches(Id, (Branch*)buffer, capacity, count));

        /// <summary>Waits, and returns the positions of the firebrands in the air.</summary>
        public Float3[] GetFirebrands() => Native.ReadAll<Float3>((buffer, capacity, count) =>
            Native.wfForestGetFirebrands(Id, (Float3*)buffer, capacity, count));

        /// <summary>The centre of each module before any fall, about which it rotates.</summary>
        public Float3[] GetModuleCentres() => Native.ReadAll<Float3>((buffer, capacity, count) =>
            Native.wfForestGetModuleCentres(Id, (Float3*)buffer, capacity, count));

        /// <summary>Waits, and returns the modules that are falling or lie on the ground.</summary>
        public FallenModule[] GetFallenModules() =>
            Native.ReadAll<FallenModule>((buffer, capacity, count) =>
                Native.wfForestGetFallenModules(Id, (FallenModule*)buffer, capacity, count));

        /// <summary>Waits, and fills an array of at least Info().Modules states.</summary>
        public void ReadModules(ModuleState[] modules)
        {
            fixed (ModuleState* first = modules)
                Native.Check(Native.wfForestModules(Id, first, Native.Count(modules), null));
        }

        /// <summary>It waits for the device.</summary>
        public AirSample Air(Float3 position)
        {
            AirSample air;
            Native.Check(Native.wfForestAir(Id, &position, Native.Count(1), &air, Native.Count(1)));
            return air;
        }

        /// <summary>Of the ground under a position. It waits for the device.</summary>
        public LitterSample GetLitter(Float3 position)
        {
            LitterSample litter;
            Native.Check(Native.wfForestGetLitter(Id, &position, Native.Count(1), &litter,
                Native.Count(1)));
            return litter;
        }
    }
}
