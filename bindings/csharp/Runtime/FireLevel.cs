namespace Wildfire
{
    /// <summary>An imported fire map, for FireSimulator.FromLevel or QueueBox.</summary>
    public sealed unsafe class FireLevel : NativeObject
    {
        private FireLevel(ulong id) : base(id, Native.wfLevelDestroy) { }

        /// <summary>Imports any file that a scene's [fire] table takes as its source.</summary>
        /// <param name="settings">TOML with `seed` and that table's import keys.</param>
        public static FireLevel Read(string path, string settings = null)
        {
            ulong id;
            fixed (byte* pathText = Native.Utf8(path), settingsText = Native.Utf8(settings))
                Native.Check(Native.wfLevelRead(pathText, settingsText, &id));
            return new FireLevel(id);
        }

        /// <summary>The same from memory. The extension of `path` selects the format.</summary>
        public static FireLevel Decode(string path, byte[] bytes, string settings = null)
        {
            ulong id;
            fixed (byte* pathText = Native.Utf8(path), settingsText = Native.Utf8(settings))
            fixed (byte* first = bytes)
            {
                Native.Check(
                    Native.wfLevelDecode(pathText, first, Native.Count(bytes), settingsText, &id));
            }
            return new FireLevel(id);
        }

        /// <summary>Valid until the level is modified or disposed of.</summary>
        public LevelContent GetContent()
        {
            LevelContent* content;
            Native.Check(Native.wfLevelGetContent(Id, &content));
            return *content;
        }

        /// <summary>Places the middle of `model` at x, y, replacing any trees there.</summary>
        /// <param name="z">Of its lowest cells; null is the lowest ground under it.</param>
        public void PlaceModel(FireLevel model, int x, int y, int? z = null, int quarterTurns = 0)
        {
            var position = new GridPosition(x, y, z ?? -1);
            Native.Check(Native.wfLevelPlaceModel(Id, model.Id, &position, quarterTurns));
        }

        /// <summary>A few cells to ignite, in the largest connected body of dry fuel.</summary>
        public uint[] FindKindling() => Native.ReadAll<uint>((buffer, capacity, count) =>
            Native.wfLevelFindKindling(Id, (uint*)buffer, capacity, count));
    }
}
