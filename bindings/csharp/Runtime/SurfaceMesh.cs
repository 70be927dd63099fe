namespace Wildfire
{
    /// <summary>The triangles of a 3D body of water, finer near the camera.</summary>
    public sealed unsafe class SurfaceMesh : NativeObject
    {
        public SurfaceMesh() : base(Create(), Native.wfSurfaceMeshDestroy) { }

        /// <summary>Waits for the water if displaced. The result is valid until the next.</summary>
        /// <param name="settings">Start from SurfaceMeshSettings.Default().</param>
        public SurfaceGeometry Update(WaterSimulator water, SurfaceMeshSettings settings)
        {
            SurfaceGeometry* geometry;
            Native.Check(Native.wfSurfaceMeshUpdate(Id, water.Id, &settings, &geometry));
            return *geometry;
        }

        private static ulong Create()
        {
            ulong id;
            Native.Check(Native.wfSurfaceMeshCreate(&id));
            return id;
        }
    }
}
