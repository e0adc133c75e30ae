{{- /*
fake: in a comment
*/ -}}
{{- if .Values.enabled }}
apiVersion: {{ .Values.api | default "a: b" }}
kind: {{ if .Values.secret -}} Secret {{- else -}} ConfigMap {{- end }}
metadata:
  name: "{{ include "app.name" . }}-web"
  labels:
    app: web
    {{- include "app.labels" . | nindent 4 }}
  {{- with .Values.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  {{- range $key, $value := .Values.data }}
  {{ $key }}: {{ $value | quote }}
  {{- end }}
selector: {{- include "app.selector" . | nindent 2 }}
  tier: web
limits:
{{ toYaml .Values.limits | indent 2 }}
env:
  {{- toYaml .Values.env | nindent 2 }}
  - name: PORT
{% if debug %}
debug: {{ level }}
{% endif %}
pool: <%= ENV.fetch("POOL") { 5 } %>
{{- end }}
