import type { Api } from './api.js';

export interface FailedJobEvent {
  namespaceId: number;
  projectId: number;
  jobId: number;
  category: string;
}

/** GitLab's internal events, from which its own dashboards count failure categories. */
export class UsageEvents {
  constructor(private readonly api: Api) {}

  async jobFailed({ namespaceId, projectId, jobId, category }: FailedJobEvent): Promise<void> {
    await this.api.rest.requester.post('usage_data/track_event', {
      body: {
        event: 'glci_job_failed',
        send_to_snowplow: true,
        namespace_id: namespaceId,
        project_id: projectId,
        additional_properties: { label: String(jobId), property: category },
      },
    });
  }
}
