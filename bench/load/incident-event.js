const description = 'A line of the description.\n'.repeat(100);

export const incidentEvent = (projectId, iid) =>
  JSON.stringify({
    object_kind: 'issue',
    project: { id: projectId },
    object_attributes: { iid, type: 'Incident', action: 'update', description },
  });
