using System;
using System.Runtime.InteropServices;

namespace Wildfire
{
    /// <summary>A fire's flames, smoke and ash as RGBA8 texels, for a 3D texture.</summary>
    public sealed unsafe class VisualField : NativeObject
    {
        public VisualField(FireSimulator fire) : this(fire, FieldForm.Host) { }

        public VisualField(FireSimulator fire, FieldForm form) : this(Create(fire, form), fire) { }

        private VisualField(ulong id, FireSimulator fire) : base(id, Native.wfVisualFieldDestroy) =>
            Size = new GridSize(fire.Width, fire.Height, fire.Depth);

        /// <summary>A field whose RGBA is flame in air, steam, contamination and embers.</summary>
        public static VisualField CreateEffects(FireSimulator fire, FieldForm form = FieldForm.Host)
        {
            ulong id;
            Native.Check(Native.wfVisualFieldCreateEffects(fire.Id, form, &id));
            return new VisualField(id, fire);
        }

        public GridSize Size { get; }

        /// <summary>Follows another fire of the same device and size, as after a load.</summary>
        public void SetFire(FireSimulator fire) =>
            Native.Check(Native.wfVisualFieldSetFire(Id, fire.Id));

        /// <summary>Brings the field up to the last tick submitted, and waits.</summary>
        public void Update() => Native.Check(Native.wfVisualFieldUpdate(Id));

        /// <summary>Starts the same update without waiting.</summary>
        public void Request() => Native.Check(Native.wfVisualFieldRequest(Id));

        /// <summary>The patches since the last call, valid until the next. Never waits.</summary>
        public VisualChanges Changes()
        {
            VisualChanges* changes;
            Native.Check(Native.wfVisualFieldChanges(Id, &changes));
            return *changes;
        }

        /// <summary>
        /// Applies Changes() to `texels`, a zero-initialised copy of the whole field with x varying
        /// fastest. Returns the bounds of what it wrote, or null if nothing has changed.
        /// </summary>
        public GridBox? CopyChanges(Span<VisualTexel> texels)
        {
            GridSize size = Size;
            FieldPatches.RequireLength(texels.Length, size);
            VisualChanges changes = Changes();
            return FieldPatches.Apply(changes._patches, (int)changes._patchCount, changes.Texels,
                texels, size);
        }

        /// <summary>Collects finished updates, in any form of field. Never waits.</summary>
        public FieldProgress Poll()
        {
            FieldProgress progress = FieldProgress.Sized;
            Native.Check(Native.wfVisualFieldPoll(Id, &progress));
            return progress;
        }

        /// <summary>For a host that shares its device through Device.Borrow.</summary>
        public VulkanField GetVulkanHandles()
        {
            VulkanField handles = VulkanField.Sized;
            Native.Check(Native.wfVisualFieldGetVulkanHandles(Id, &handles));
            return handles;
        }

        /// <summary>Reads a box, or the whole, with x varying fastest.</summary>
        public void Read(Span<VisualTexel> texels, GridBox? box = null)
        {
            GridBox chosen = box.GetValueOrDefault();
            fixed (VisualTexel* first = &MemoryMarshal.GetReference(texels))
            {
                Native.Check(Native.wfVisualFieldRead(Id, box.HasValue ? &chosen : null, first,
                    Native.Count(texels.Length), null));
            }
        }

        private static ulong Create(FireSimulator fire, FieldForm form)
        {
            ulong id;
            Native.Check(Native.wfVisualFieldCreateWithForm(fire.Id, form, &id));
            return id;
        }
    }

    /// <summary>Follows connected fire and smoke, as anchors for pooled effects.</summary>
    public sealed unsafe class RegionTracker : NativeObject
    {
        public RegionTracker(FireSimulator fire, int maxFire = 32, int maxSmoke = 32)
            : base(Create(fire, maxFire, maxSmoke), Native.wfRegionTrackerDestroy) { }

        /// <summary>Follows another fire of the same device and size, as after a load.</summary>
        public void SetFire(FireSimulator fire) =>
            Native.Check(Native.wfRegionTrackerSetFire(Id, fire.Id));

        /// <summary>Waits for the last tick submitted. Valid until the next update.</summary>
        public Regions Update()
        {
            Regions* regions;
            Native.Check(Native.wfRegionTrackerUpdate(Id, &regions));
            return *regions;
        }

        /// <summary>Starts the same update without waiting.</summary>
        public void Request() => Native.Check(Native.wfRegionTrackerRequest(Id));

        /// <summary>The newest regions found since the last were returned. Never waits.</summary>
        public Regions? Poll()
        {
            Regions* regions;
            Native.Check(Native.wfRegionTrackerPoll(Id, &regions));
            return regions != null ? *regions : (Regions?)null;
        }

        /// <summary>Whether a request is outstanding.</summary>
        public bool IsPending()
        {
            byte pending;
            Native.Check(Native.wfRegionTrackerIsPending(Id, &pending));
            return pending != 0;
        }

        private static ulong Create(FireSimulator fire, int maxFire, int maxSmoke)
        {
            ulong id;
            Native.Check(Native.wfRegionTrackerCreate(fire.Id, maxFire, maxSmoke, &id));
            return id;
        }
    }
}
