"""The pages. Their scripts read the position from the address's fragment."""

from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path("study", TemplateView.as_view(template_name="study/board.html"), name="study"),
    path("study/editor", TemplateView.as_view(template_name="study/editor.html"), name="editor"),
]
